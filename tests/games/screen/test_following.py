"""What a paired screen shows, and what it may not see."""

import pytest
import segno
from django.test import Client

from accounts.links import club_link
from accounts.models import Screen
from games.access.admission import key_of
from games.access.screens import looking_on
from games.deals import attempts
from games.engine.payloads import first_message
from games.models import Match
from games.refusals import Refusal
from games.tables import open_tables
from games.tables.play_on import play_on
from games.tournaments import organising
from tests.support.matches import new_members, play_step, started_match
from tests.support.screens import Tv, paired_tv
from tests.support.shared_deals import fixed_deal
from tests.support.tables import member, signed_in, table
from tests.support.tournaments import decide, decide_round, overview, planned, started

pytestmark = pytest.mark.django_db


def match_on(tv):
    return (tv.showing()["table"] or {}).get("id")


def test_it_follows_from_the_waiting_room_to_the_result_and_the_next_table(clock):
    anna, bo = member("Anna"), member("Bo")
    tv = paired_tv(anna)
    assert "This screen follows Anna" in tv.html()
    match_id = table(anna, seats=2, visibility="private")
    assert 'id="waiting-room"' in tv.html() and ">Bo<" not in tv.html()
    open_tables.join(match_id, bo)
    assert match_on(tv) == match_id
    assert "first" not in tv.showing(match=match_id)["table"]
    decide(match_id)
    assert match_on(tv) == match_id, "the last cards stay for a moment"
    clock.skip(8)
    assert "Anna wins." in tv.html()
    following = table(anna, game="stress", seats=2)
    assert "Stress" in tv.html()
    open_tables.leave_table(following, anna)
    assert "Anna wins." in tv.html()
    clock.skip(3600)
    assert 'id="idle"' in tv.html()


def test_it_goes_back_to_an_earlier_match_when_the_member_moves_there(clock):
    anna, bo = new_members(2)
    tv = paired_tv(anna)
    earlier, later = (table(anna, bo, seats=2) for _ in range(2))
    decide(later)
    clock.skip(8)
    assert match_on(tv) is None
    play_step(earlier), play_step(earlier)
    assert match_on(tv) == earlier


def qr_of(path):
    code = segno.make_qr(club_link(path), error="m")
    return code.svg_data_uri(light="#fff", border=3, omitsize=True).replace("'", "&#x27;")


def test_its_qr_codes_have_the_links_that_let_a_newcomer_in(set_club):
    set_club(signup="invitation")
    anna = member("Anna")
    tv, evening = paired_tv(anna), planned(organiser=anna).pk
    assert qr_of(f"/tournaments/{evening}/?key={key_of(evening)}") in tv.html()
    assert qr_of(f"/tournaments/{evening}/") in Tv().html(tournament=evening)
    match_id = table(anna)
    assert qr_of(f"/matches/{match_id}/?key={key_of(match_id)}") in tv.html()


def test_it_says_why_there_is_no_qr_code(reach_file):
    anna, tv = member("Anna"), Tv(headers={"Host": "localhost:8000"})
    table(anna)
    unpaired, phone = tv.html(), Client(headers={"Host": "localhost:8000"})
    phone.force_login(anna)
    phone.post("/screen/pair/", {"code": tv.code()})
    assert 'id="waiting-room"' in tv.html()
    for html in (unpaired, tv.html()):
        assert "Only this computer" in html and "<img" not in html


@pytest.mark.parametrize("game", ["stop-the-bus", "bluffstopp"])
def test_it_gets_no_hand_even_in_a_browser_where_a_player_is_signed_in(game):
    players = new_members(3)
    table(*players, game=game, visibility="private")
    tv = paired_tv(players[0])
    tv.force_login(players[0])
    match = tv.showing()["table"]["first"]
    assert (match["you"], match["legal"], match["chat"]) == (None, [], [])
    assert [seat["hand"] for seat in match["view"]["seats"]] == [None] * 3
    assert not any(event.get("known") for entry in match["log"] for event in entry["events"])


def test_its_cookie_opens_no_other_route(set_club):
    set_club(closed=True)
    players = new_members(3)
    match_id, tv = table(*players, visibility="private"), paired_tv(players[0])
    assert match_on(tv) == match_id
    for path in (f"/matches/{match_id}/", "/history/", "/screen/pair/"):
        assert tv.get(path).url.startswith("/accounts/login/")
    for path in (f"/matches/{match_id}", f"/matches/{match_id}/chat", "/me", "/me/screens"):
        assert tv.get(f"/api/v1{path}").status_code in (401, 404)


def test_it_is_let_in_to_no_table_of_others_and_to_no_shared_cards():
    anna, *others = new_members(4)
    tv, screen = paired_tv(anna), Screen.objects.get()
    private = table(*others, visibility="private")
    a_try = attempts.begin(fixed_deal("stop-the-bus"), anna).id
    tried_again = started_match("stop-the-bus", [anna], bots=2)
    Match.objects.filter(pk=tried_again).update(tried_from=a_try)
    assert 'id="idle"' in tv.html()
    for match_id in (private, a_try, tried_again):
        with pytest.raises(Refusal):
            first_message(match_id, looking_on(screen, match_id))


def test_an_organiser_who_does_not_play_gets_their_members_only_evening(clock):
    organiser = member("Olga")
    evening = planned(new_members(6), organiser=organiser, visibility="members")
    tv = paired_tv(organiser)
    assert "6 players" in tv.html() and "Scan to join" in tv.html()
    organising.start(evening.pk, organiser)
    assert "Round 1 of 2" in tv.html() and "Table 2" in tv.html()
    decide_round(evening, 1)
    between = tv.html()
    assert "Round 2 of 2" in between and "Standings" in between and "Table 1" not in between


def test_a_round_of_one_table_is_shown_as_that_table(clock):
    players = new_members(3)
    evening, tv = started(players), paired_tv(players[0])
    assert match_on(tv) == overview(evening).tables[1][0].match_id
    decide_round(evening, 1)
    clock.skip(8)
    assert "Standings" in tv.html()


def test_a_tournaments_address_shows_a_code_until_a_member_pairs_it(clock):
    evening, tv = planned(visibility="members"), Tv()
    address = f"/tournaments/{evening.pk}/screen/"
    page = tv.get(address)
    assert page.status_code == 200 and "Friday cards" not in page.text
    signed_in(member("Anna")).post("/screen/pair/", {"code": tv.code()})
    assert "Friday cards" in tv.get(address).text
    assert "Friday cards" in tv.html(tournament=evening.pk)
    assert "Friday cards" not in tv.html()


def test_a_chosen_tournament_stays_except_while_the_member_plays(clock):
    anna, evening = member("Anna"), planned()
    tv = paired_tv(anna, tournament=evening.pk)
    assert "Friday cards" in tv.html()
    match_id = table(anna, member("Bo"), seats=2)
    assert match_on(tv) == match_id
    decide(match_id)
    clock.skip(8)
    assert "Friday cards" in tv.html()
    signed_in(anna).post("/screen/pair/", {"show": ""})
    assert "Anna wins." in tv.html()


def test_the_page_is_told_of_an_upgrade_and_of_its_members_language(settings):
    tv = Tv()
    editions = [tv.showing()["edition"]]
    signed_in(member("Anna", language="sv")).post("/screen/pair/", {"code": tv.code()})
    editions.append(tv.showing()["edition"])
    settings.STATIC_URL = "/static/v-next/"
    assert len({*editions, tv.showing()["edition"]}) == 3
    assert '<html lang="sv">' in tv.get("/screen/").text


def test_a_nights_score_is_shown_with_the_result_and_in_the_next_waiting_room(clock):
    anna, bo = member("Anna"), member("Bo")
    tv, first = paired_tv(anna), table(anna, bo, seats=2)
    decide(first)
    clock.skip(8)
    Match.objects.update(night=first)
    assert 'id="night"' in tv.html() and "Anna</span><b>100</b>" in tv.html()
    table(bo, anna)
    Match.objects.update(night=first)
    assert 'id="waiting-room"' in tv.html() and "Anna</span><b>100</b>" in tv.html()


def test_it_shows_whom_a_night_waits_for_and_a_head_start():
    anna, bo = member("Anna"), member("Bo")
    tv = paired_tv(anna)
    first = started_match("stop-the-bus", [anna, bo], options={"head_start": [0, 2]})
    assert [each and each["mark"] for each in tv.showing()["table"]["help"]] == [None, "+2"]
    decide(first)
    play_on(first, anna)
    assert ">Bo<" in tv.html().split('class="awaited"')[1]


def test_an_evening_is_not_worked_out_again_until_it_changes(clock, monkeypatch):
    monkeypatch.setattr("games.screen.scenes.FRESH_SECONDS", 10**9)
    evening = started(new_members(6))
    tv = paired_tv(evening.organiser)
    version = tv.showing()["version"]
    assert tv.html(version=version) is None
    decide(overview(evening).tables[1][0].match_id)
    assert "1 table is still playing" in tv.html(version=version)
    version = tv.showing()["version"]
    organising.end(evening.pk, evening.organiser)
    assert tv.html(version=version) is not None


def test_a_phone_knows_whether_its_table_has_a_screen():
    anna, bo = new_members(2)
    path, phone = f"/matches/{table(anna, bo, seats=2)}/", signed_in(bo)
    assert "Just my hand" in phone.get(path).text and "data-screen" not in phone.get(path).text
    paired_tv(anna)
    assert "data-screen" in phone.get(path).text


def test_it_shows_the_latest_end_after_the_wall_clock_has_stepped_back(clock):
    anna, bo = new_members(2)
    tv = paired_tv(anna)
    decide(table(anna, bo, seats=2))
    decide_round(started([anna, bo], name="Before", round_count=1, table_size=2), 1)
    clock.skip(-3600)
    decide_round(started([anna, bo], name="After", round_count=1, table_size=2), 1)
    clock.skip(8)
    assert "After" in tv.html() and "podium" in tv.html()
