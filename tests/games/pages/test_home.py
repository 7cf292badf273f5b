from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from accounts.blocks import block
from accounts.models import Member
from games.actions import invitations, tables
from games.actions.play import make_move
from games.actions.seen import note_looked
from games.engine.caller import Caller
from games.engine.ending import cancel
from games.engine.saving import change_table
from games.engine.setup import Setup
from games.models import ChatLine, Match, Seat
from tests.support.matches import started_match
from tests.support.tables import member, queries_of, signed_in, table

pytestmark = pytest.mark.django_db
HOUR = 3600


@pytest.fixture
def asa():
    return member("Åsa", time_zone="Asia/Tokyo", quiet_until="23:00")


@pytest.fixture
def piet():
    return member("Piet")


def match_waiting_for(who, other, turn_seconds=24 * HOUR):
    """The cut decides who moves first, so the other may have to move."""
    match_id = table(who, other, seats=2, pace="correspondence", turn_seconds=turn_seconds)
    if Match.objects.get(pk=match_id).awaited == [other.pk]:
        make_move(match_id, Caller(other.pk), "stop", 0)
    return match_id


def ids(matches):
    return [match.pk for match in matches]


def test_visitors_are_shown_public_tables_only(client, asa, piet):
    public = {"tables": [table(asa)], "watch": [table(asa, piet, seats=2)]}
    for visibility in ("members", "private"):
        table(asa, visibility=visibility)
        table(asa, piet, seats=2, visibility=visibility)
    page = client.get("/")
    assert {name: ids(page.context[name]) for name in public} == public
    assert "Join the club" in page.text


def test_members_are_offered_the_tables_that_they_could_join(asa, piet):
    rude, shy = member("Rude"), member("Shy")
    block(asa, rude)
    block(shy, asa)
    offered = {table(piet), table(piet, visibility="members")}
    table(piet, visibility="private")
    table(piet, asa)
    table(piet, rude)
    table(shy)
    assert set(ids(signed_in(asa).get("/").context["page"])) == offered


def test_open_tables_are_paged(asa, piet, monkeypatch):
    monkeypatch.setattr("games.pages.home.TABLES_A_PAGE", 2)
    oldest, *_ = [table(piet) for _ in range(3)]
    client = signed_in(asa)
    assert ids(client.get("/?page=2").context["page"]) == [oldest]
    assert len(client.get("/?page=%00").context["page"]) == 2


def test_turns_come_first_with_their_deadlines_in_the_members_zone(asa, piet):
    unfilled = table(asa)
    later, sooner = match_waiting_for(asa, piet), match_waiting_for(asa, piet, 2 * HOUR)
    page = signed_in(asa).get("/")
    assert [row.match.pk for row in page.context["mine"]] == [sooner, later, unfilled]
    assert (
        f"{page.context['mine'][0].due.astimezone(ZoneInfo('Asia/Tokyo')):%H:%M}</time>"
        in page.text
    )
    assert "<title>(2) Lobby" in page.text


def test_a_match_that_waits_for_another_says_for_whom_and_when_they_return(asa, piet):
    match_waiting_for(piet, asa)
    client = signed_in(asa)
    assert "Waiting for Piet</span>" in client.get("/").text
    Member.objects.filter(pk=piet.pk).update(away_until="2099-06-15T20:00Z")
    assert "Waiting for Piet · Away until 16 Jun" in client.get("/").text
    assert "Waiting for" not in signed_in(piet).get("/").text


def test_a_match_that_ended_stays_in_the_lobby_until_it_is_looked_at(asa, piet):
    won, live = match_waiting_for(piet, asa), table(asa, piet, seats=2)
    for match in Match.objects.all():
        note_looked(match.pk, asa.pk, match.revision)
        make_move(match.pk, Caller(piet.pk), "leave", match.step)
    client = signed_in(asa)
    page = client.get("/")
    assert ids(page.context["ended"]) == [won]
    assert ">Won<" in page.text
    assert f'id="match-{live}"' not in page.text
    note_looked(won, asa.pk, Match.objects.get(pk=won).revision)
    invitations.rematch(won, piet)
    assert client.get("/").context["ended"] == []


def test_a_cancelled_match_is_shown_for_a_fortnight(asa, piet):
    match_id = match_waiting_for(asa, piet)
    change_table(match_id, lambda change: cancel(change, "agreed"))
    client = signed_in(asa)
    assert ">Cancelled<" in client.get("/").text
    Seat.objects.update(ended_at=timezone.now() - timedelta(days=15))
    assert client.get("/").context["ended"] == []


def test_every_page_counts_the_turns(asa, piet):
    match_waiting_for(asa, piet)
    assert "<title>(1) Members" in signed_in(asa).get("/members/").text
    assert "<title>Members" in signed_in(piet).get("/members/").text


def test_unread_chat_is_marked(asa, piet):
    match_id = match_waiting_for(asa, piet)
    ChatLine.objects.create(match_id=match_id, revision=99, at=timezone.now(), member=piet)
    assert "1 new message" in signed_in(asa).get("/").text
    assert "new message" not in signed_in(piet).get("/").text


def test_an_invitation_shows_what_sitting_down_means(asa, piet):
    match_id = table(piet, pace="correspondence", visibility="private")
    invitations.invite(match_id, piet, "åsa")
    client = signed_in(asa)
    page = client.get("/").text
    assert "Piet invites you" in page
    assert Match.objects.get().commitment in page
    assert "no way to tell you" in page
    assert client.post(f"/tables/{match_id}/decline/").url == "/"
    assert "Piet invites you" not in client.get("/").text


def test_members_are_online_for_two_minutes(asa):
    for name, seconds in {"Here": 100, "Gone": 125}.items():
        member(name, last_seen_at=timezone.now() - timedelta(seconds=seconds))
    assert [each.name for each in signed_in(asa).get("/").context["online"]] == ["Here"]


def test_a_match_against_bots_is_listed_only_while_its_member_is_online(client, asa):
    match_id = tables.open_table(asa, Setup("stop-the-bus", 2), bots=[("plain", "")]).id
    assert client.get("/").context["watch"] == []
    Member.objects.update(last_seen_at=timezone.now())
    assert ids(client.get("/").context["watch"]) == [match_id]


@pytest.mark.parametrize("clock", [True, False])
def test_a_match_against_bots_shows_a_turn_time_only_if_it_has_a_clock(asa, clock):
    tables.open_table(asa, Setup("stop-the-bus", 2, practice_clock=clock), bots=[("plain", "")])
    assert ("45 seconds a turn" in signed_in(asa).get("/").text) is clock


def test_a_refresh_leaves_out_the_frame_and_keeps_messages_for_the_next_page(asa):
    client = signed_in(asa)
    client.post("/tables/bot/", {"game": "chess"})
    fragment = client.get("/", headers={"X-Live-Regions": "1"}).text
    assert 'id="open-tables"' in fragment
    assert "<header" not in fragment
    assert "There is no such bot." in client.get("/").text


def test_next_turn_goes_through_the_matches_that_wait(asa, piet):
    client = signed_in(asa)
    assert client.get("/next/").url == "/"
    later = match_waiting_for(asa, piet)
    assert client.get(f"/next/?after={later}").url == "/"
    sooner = match_waiting_for(asa, piet, 2 * HOUR)
    assert client.get("/next/").url == f"/matches/{sooner}/"
    assert client.get(f"/next/?after={sooner}").url == f"/matches/{later}/"
    last = match_waiting_for(asa, piet, 5 * 24 * HOUR)
    assert client.get(f"/next/?after={later}").url == f"/matches/{last}/"
    assert client.get(f"/next/?after={last}").url == f"/matches/{sooner}/"


def test_a_busier_club_takes_no_more_queries(client, asa):
    def grow(number):
        one, two = member(f"One {number}"), member(f"Two {number}", last_seen_at=timezone.now())
        match_waiting_for(asa, one)
        match_waiting_for(one, asa)
        change_table(match_waiting_for(asa, two), lambda change: cancel(change, "agreed"))
        table(one, two)
        table(one, two, seats=2)
        invitations.invite(table(two), two, asa.name)

    browsers = [client, signed_in(asa)]
    grow(1)
    before = [queries_of(each, "/") for each in browsers]
    grow(2)
    grow(3)
    assert [queries_of(each, "/") for each in browsers] == before
    assert max(before) <= 17


def test_a_row_numbers_its_bots_as_the_table_does(asa):
    started_match("bluffstopp", [asa], bots=2)
    assert "Plain bot 1, Plain bot 2" in signed_in(asa).get("/").text
