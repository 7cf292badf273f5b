from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from accounts.blocks import block
from accounts.models import Member
from games.access.caller import Caller
from games.deals import attempts, daily, duels
from games.engine.ending import cancel
from games.engine.saving import change_table
from games.engine.setup import Setup
from games.lobby.turns import running_matches
from games.models import ChatLine, Match, Seat
from games.tables import hosting, invitations, open_tables, play_on
from games.tables.play import make_move
from games.tables.seen import note_looked
from games.tournaments import entering, organising
from games.tournaments.invitations import tell
from tests.support.matches import started_match
from tests.support.tables import member, queries_of, signed_in, table
from tests.support.tournaments import planned, replanned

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
    monkeypatch.setattr("games.lobby.club_part.TABLES_A_PAGE", 2)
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


def test_a_long_list_shows_the_most_urgent_and_leads_to_the_rest(asa, piet):
    others = match_waiting_for(piet, asa, HOUR)
    due = [match_waiting_for(asa, piet, hours * HOUR) for hours in (8, 4, 12, 2)]
    client = signed_in(asa)
    page = client.get("/")
    assert [row.match.pk for row in page.context["mine"]] == [due[3], due[1], due[0]]
    assert "<title>(4) Lobby" in page.text
    assert 'href="?matches=all"' in page.text
    rest = client.get("/?matches=all").context["mine"][3:]
    assert [row.match.pk for row in rest] == [due[2], others]
    for _ in range(3):
        match_waiting_for(asa, piet, 24 * HOUR)
    assert len(client.get("/").text) == len(page.text)


@pytest.mark.parametrize(("answer", "entered"), [("yes", True), ("no", False)])
def test_an_invitation_to_an_evening_is_answered_in_one_tap(asa, answer, entered):
    evening = planned(visibility="private", starts_at=timezone.now() + timedelta(days=2))
    evening.entrants.create(member=asa, state="invited")
    client = signed_in(asa)
    assert "You are invited to Friday cards" in client.get("/").text
    page = client.post(f"/invitations/{evening.pk}/", {"answer": answer}, follow=True)
    assert page.redirect_chain == [("/", 302)]
    assert "You are invited" not in page.text
    assert evening.entrants.filter(member=asa, state="entered").exists() is entered


def test_the_next_evening_is_shown_with_its_date(asa):
    soon, later = (timezone.now() + timedelta(days=days) for days in (2, 9))
    planned(name="Later", starts_at=later)
    planned(name="Hidden", starts_at=soon - timedelta(days=1), visibility="private")
    evening = planned(starts_at=soon)
    page = signed_in(asa).get("/")
    assert page.context["evening"].id == evening.pk
    assert f"{soon.astimezone(ZoneInfo('Asia/Tokyo')):%a %-d %b %H:%M}" in page.text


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
    play_on.rematch(won, piet)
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
    match_id = open_tables.open_table(asa, Setup("stop-the-bus", 2), bots=[("plain", "")]).id
    assert client.get("/").context["watch"] == []
    Member.objects.update(last_seen_at=timezone.now())
    assert ids(client.get("/").context["watch"]) == [match_id]


@pytest.mark.parametrize("clock", [True, False])
def test_a_match_against_bots_shows_a_turn_time_only_if_it_has_a_clock(asa, clock):
    open_tables.open_table(
        asa, Setup("stop-the-bus", 2, practice_clock=clock), bots=[("plain", "")]
    )
    assert ("45 seconds a turn" in signed_in(asa).get("/").text) is clock


def test_a_refresh_leaves_out_the_frame_and_keeps_messages_for_the_next_page(asa):
    client = signed_in(asa)
    client.post("/tables/bot/", {"game": "chess"})
    fragment = client.get("/", headers={"X-Live-Regions": "1"}).text
    assert 'id="mine"' in fragment
    assert 'id="open-tables"' not in fragment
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
    assert max(before) <= 22


def test_a_row_numbers_its_bots_as_the_table_does(asa):
    started_match("bluffstopp", [asa], bots=2)
    assert "Plain bot 1, Plain bot 2" in signed_in(asa).get("/").text


def test_one_hosts_many_tables_leave_room_for_the_others(client, asa, piet):
    nils, hugo = member("Nils"), member("Hugo")
    oldest = table(nils)
    many = [table(piet) for _ in range(7)]
    newest = table(hugo)
    fair = [newest, many[-1], oldest, many[-2], many[-3]]
    assert ids(signed_in(asa).get("/").context["page"]) == fair
    assert ids(client.get("/").context["tables"])[:5] == fair


def test_what_an_organiser_does_to_an_evening_is_told_until_it_is_dismissed(asa):
    at = timezone.now() + timedelta(days=2)
    evening, client = planned(starts_at=at), signed_in(asa)
    organiser = evening.organiser

    def sign_up():
        entering.enter(evening, asa.pk, organiser)
        tell(evening, asa.pk, organiser)

    for act, words in [
        (sign_up, "You are in Friday cards"),
        (lambda: replanned(evening, starts_at=at + timedelta(hours=1)), "has a new time"),
        (lambda: organising.end(evening.pk, organiser), "Friday cards is cancelled"),
    ]:
        assert "data-live hidden" in client.get("/").text.partition('id="evening-news"')[2][:60]
        act()
        assert words in client.get("/").text
        assert words not in signed_in(organiser).get("/").text
        page = client.post(f"/invitations/{evening.pk}/", {"answer": "seen"}, follow=True)
        assert words not in page.text


def test_a_paused_match_says_so_to_both_players_and_shows_no_deadline(asa, piet):
    match_id = started_match("stop-the-bus", [asa, piet])
    assert any(running_matches(each)[0].due for each in (asa, piet))
    hosting.pause(match_id, Caller.of(piet))
    for each in (asa, piet):
        assert running_matches(each)[0].due is None
        assert "The match is paused." in signed_in(each).get("/").text


def test_private_matches_against_bots_say_what_they_are(asa, piet):
    plain, tried = (started_match("stop-the-bus", [asa], bots=2) for _ in range(2))
    Match.objects.filter(pk=tried).update(tried_from=plain)
    daily.play_today("stop-the-bus", asa)
    attempts.begin(duels.challenge(asa, [piet.name], game="stop-the-bus"), asa)

    rows = sorted(running_matches(asa), key=lambda each: each.match.created_at)

    assert [row.glance[0] for row in rows] == ["Deal 1", "Try again", "Daily deal", "Duel"]
