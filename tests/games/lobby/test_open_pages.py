"""What an open lobby is sent. A feed's look is called directly, and then through a real club."""

import json
from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest
from django.db import connection
from django.test.signals import template_rendered
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.blocks import block
from accounts.club import change_settings
from accounts.presence import note_seen
from games.access.caller import Caller
from games.engine import broadcast
from games.live.feeds import View
from games.lobby import announcements, rooms
from games.lobby.audience import audience_of
from games.lobby.sockets import ChatFeed, LobbyFeed, LobbySocket
from games.tables import invitations, open_tables
from tests.support.sockets import Socket
from tests.support.tables import member, signed_in, table
from tests.support.tournaments import planned

in_process = pytest.mark.django_db


class Pages:
    """The open pages of these members."""

    def __init__(self, *members, feed=None):
        self.feed, self.shown = feed or LobbyFeed(""), {}
        for each in members:
            socket = LobbySocket()
            socket.caller, socket.language = Caller.of(each), each.language or "en"
            socket.zone = each.zone if each.time_zone_known else None
            self.shown[socket] = View()

    def sent(self):
        """For each page, its new messages by type."""
        sent = {socket: {} for socket in self.shown}
        for socket, view, texts in self.feed._changes(self.shown):
            self.shown[socket] = view
            sent[socket] = {message["type"]: message for message in map(json.loads, texts)}
        return list(sent.values())

    def html(self):
        return [each.get("regions", {}).get("html", "") for each in self.sent()]


@in_process
def test_a_table_is_pushed_only_to_those_who_may_join_it():
    host, asa, rude = member("Piet"), member("Åsa", language="sv"), member("Rude")
    guest = member("Nia", is_guest=True)
    block(rude, host)
    pages = Pages(asa, rude, guest, host)
    pages.sent()
    assert pages.sent() == [{}] * 4
    for visibility, told in {"private": 0, "members": 1, "public": 2}.items():
        match_id = table(host, visibility=visibility)
        html = pages.html()
        assert [match_id in each for each in html] == [told > 0, False, told > 1, False]
    assert (">Join<" in html[0], ">Join<" in html[2]) == (False, True)
    change_settings(closed=True)
    to_asa, _, to_guest, _ = pages.html()
    assert (to_asa, 'id="open-tables" data-live hidden' in to_guest) == ("", True)


@in_process
def test_a_guest_is_sent_no_members_and_no_announcement():
    note_seen(member("Piet").pk)
    announcements.pin("Bring cake")
    to_member, to_guest = Pages(member("Åsa"), member("Nia", is_guest=True)).html()
    for secret in ("Piet", "Bring cake"):
        assert (secret in to_member, secret in to_guest) == (True, False)


@in_process
def test_an_evening_is_pushed_in_each_readers_zone_and_a_private_one_only_to_its_own():
    at, zones = timezone.now() + timedelta(days=2), ("Asia/Tokyo", "America/Lima")
    far = [member(zone[-4:], time_zone=zone, time_zone_known=True) for zone in zones]
    pages = Pages(*far)
    planned(starts_at=at)
    for zone, html in zip(zones, pages.html(), strict=True):
        assert f"{at.astimezone(ZoneInfo(zone)):%H:%M}</time>" in html
    planned(far[:1], name="Ours", visibility="private", starts_at=at - timedelta(days=1))
    own, stranger = pages.html()
    assert ("Ours" in own, stranger) == (True, "")


@in_process
def test_a_change_takes_the_same_queries_and_renders_for_any_number_of_readers():
    host, costs, rendered = member("Piet"), [], []

    def note(template, **_):
        rendered.append(template.name)

    template_rendered.connect(note)
    for count in (2, 12):
        pages = Pages(*(member(f"Reader {count} {n}") for n in range(count)))
        pages.sent()
        match_id = table(host)
        rendered.clear()
        with CaptureQueriesContext(connection) as queries:
            assert all(match_id in html for html in pages.html())
        asked = [each for each in queries if "accounts_club" not in each["sql"]]
        costs.append((len(asked), rendered.count("lobby/open_tables.html")))
    assert costs[0] == costs[1] == (costs[0][0], 1)


@in_process
def test_a_page_is_told_when_its_members_own_part_is_behind():
    asa, piet = member("Åsa"), member("Piet")
    pages, client = Pages(asa, member("Nils")), signed_in(asa)
    stamps = [pages.sent()[0]["own"]["stamp"]]
    match_id = table(piet, seats=2, visibility="private", pace="correspondence")
    for act in (
        lambda: invitations.invite(match_id, piet, "Åsa"),
        lambda: open_tables.join(match_id, asa),
    ):
        assert client.get("/").context["stamp"] == stamps[-1]
        act()
        own, stranger = pages.sent()
        stamps.append(own["own"]["stamp"])
        assert stranger == {}
    assert len(set(stamps)) == 3
    assert own["own"]["turns"] == client.get("/").context["turn_count"]


@in_process
def test_chat_is_pushed_without_the_lines_of_the_blocked():
    asa, piet, rude = member("Åsa"), member("Piet"), member("Rude")
    block(asa, rude)
    pages = Pages(asa, piet, feed=ChatFeed("club"))
    rooms.say(None, piet, "Hello")
    pages.sent()
    rooms.say(None, rude, "Boo")
    to_asa, to_piet = pages.sent()
    assert to_asa == {}
    assert to_piet["lines"]["chat"] == signed_in(piet).get("/api/v1/chat").json()["chat"] != []


@in_process
@pytest.mark.parametrize(("visibility", "told"), [("private", 1), ("members", 2), ("public", 4)])
def test_news_of_a_table_concerns_those_who_can_see_it(
    monkeypatch, django_capture_on_commit_callbacks, visibility, told
):
    host, invited, heard = member("Piet"), member("Åsa"), []
    monkeypatch.setattr(broadcast, "_listener", lambda news, _: heard.append(news))
    with django_capture_on_commit_callbacks(execute=True):
        invitations.invite(table(host, visibility=visibility), host, "Åsa")
    others = [member("Nils"), member("Nia", is_guest=True)]
    callers = [*map(Caller.of, [invited, *others]), Caller()]
    audience = audience_of(heard)
    assert [each for each in callers if audience.includes(each)] == callers[:told]


def test_a_real_page_gets_its_regions_and_a_program_only_a_word(club):
    reader, host = club.member(), club.member()
    page = Socket(club, "/ws/lobby/?page=1&lines=club", Cookie=reader.cookie, Origin=club.url)
    program = Socket(club, "/ws/lobby/?chat=club", token=reader.token)
    with page.connection, program.connection:
        page.next("regions")
        match_id = club.api(host, "POST", "/matches", {"game": "stress", "seats": 2})["id"]
        while match_id not in page.next("regions")["html"]:
            pass
        assert program.next("changed", "regions", "own") == {"type": "changed"}
        club.api(host, "POST", "/chat", {"text": "Anybody for Stress?"})
        while "Anybody for Stress?" not in str(page.next("lines")):
            pass
        assert program.next("chat", "lines") == {"type": "chat"}
