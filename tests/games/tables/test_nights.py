"""Playing on after a match, and the night's score."""

import re
import time
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.membership import delete_member
from accounts.models import Block
from games.access.admission import key_of
from games.engine.starting import HOST_HAS_SECONDS, may_start
from games.member_data import games_data
from games.models import Match
from games.tables import calls, invitations, level_terms, open_tables
from games.tables.nights import night_standings
from games.tables.play_on import change_game, play_on, rematch
from games.tables.terms import change_terms
from tests.games.tables.test_shared_seats import held_on, tablet_of
from tests.support.matches import move_for, started_match, table_of
from tests.support.tables import member, signed_in, table

pytestmark = pytest.mark.django_db
BUS = "stop-the-bus"
CALL = "https://meet.example.org/family"


@pytest.fixture
def family():
    return [member(name) for name in ("Åsa", "Elsa", "Piet")]


def end(match_id, *losers):
    """The members resign in this order."""
    for loser in losers:
        move_for(match_id, table_of(match_id).seated(loser.pk), "leave")
    assert table_of(match_id).status == "finished"
    return match_id


def played(people, game=BUS, **setup):
    """A match that the first wins, and the last loses."""
    return end(started_match(game, people, **setup), *people[:0:-1])


def all_play_on(match_id, people, **wish):
    return [play_on(match_id, each, **wish) for each in people][-1].id


def result(who, match_id):
    return signed_in(who).get(f"/matches/{match_id}/").text


def tap(who, match_id, button="play-on", **form):
    return signed_in(who).post(f"/tables/{match_id}/{button}/", form, follow=True)


def score(match_id):
    return [(line.place, line.name, line.points) for line in night_standings(match_id)]


def test_the_hosts_tap_starts_another_game_once_all_have_come_and_the_score_runs_on(family):
    asa, elsa, piet = family
    first = played(family)
    assert score(first) == []
    tap(asa, first, game="bluffstopp")
    second = table_of(first).rematch_id
    for other in (piet, elsa):
        assert 'id="coming-along"' in result(other, first)
        tap(other, first, to=second)
    now = table_of(second)
    assert (now.game, now.status) == ("bluffstopp", "playing")
    assert now.members == table_of(first).members
    end(second, asa, piet)
    assert score(first) == [(1, "Åsa", 100), (2, "Elsa", 50), (3, "Piet", 0)]
    assert score(second) == [(1, "Elsa", 150), (2, "Åsa", 100), (3, "Piet", 50)]
    assert "<strong>150</strong>" in result(piet, second)
    assert "<strong>150</strong>" not in result(member("Bo"), second)


def test_a_childs_tap_leaves_the_host_in_charge_of_the_game_and_the_start(family):
    asa, elsa, piet = family
    first = played(family)
    second = play_on(first, elsa)
    assert (second.host_id, list(second.members.values())) == (asa.pk, [elsa.pk])
    assert "Somebody was quicker" in tap(piet, first, game="bluffstopp").text
    assert not may_start(table_of(second.id), elsa.pk, time.time())
    now = play_on(first, asa, game="bluffstopp")
    assert (now.id, now.game, now.status) == (second.id, "bluffstopp", "open")
    assert open_tables.start_now(second.id, asa).state.step == 0


def test_the_night_goes_on_without_a_host_who_has_gone_or_says_no(family):
    asa, elsa, piet = family
    second = all_play_on(played(family), [elsa, piet])
    assert may_start(table_of(second), piet.pk, time.time() + HOST_HAS_SECONDS)
    assert invitations.decline(second, asa).host_id == elsa.pk
    late = all_play_on(played(family), [elsa, piet])
    timing = table_of(late).timing
    timing.anybody_starts = time.time() - 1
    Match.objects.filter(pk=late).update(timing=timing.dump())
    assert open_tables.start_now(late, piet).host_id == elsa.pk


def test_one_drops_out_a_newcomer_joins_and_the_first_comes_back(family):
    asa, elsa, piet = family
    first, bo = played(family), member("Bo")
    second = all_play_on(first, [asa, elsa], wait=True)
    assert 'id="coming-along"' not in tap(piet, first, "sit-out").text
    open_tables.join(second, bo)
    open_tables.start_now(second, asa)
    assert "Join the next match" in result(piet, first)
    third = play_on(end(second, asa, elsa), asa, wait=True).id
    tap(piet, first, to=third)
    assert table_of(third).seat_of(piet.pk) == 1
    assert score(third) == [(1, "Åsa", 100), (1, "Bo", 100), (3, "Elsa", 100), (4, "Piet", 0)]


def test_a_newcomer_gets_a_seat_of_their_own_while_the_others_are_on_their_way(family):
    asa, elsa, piet = family
    second = play_on(played(family), asa).id
    level_terms.set_help(second, asa, level_terms.sitter_of(table_of(second), 0), head_start=2)
    assert open_tables.join(second, member("Bo")).size == 4
    assert open_tables.join(second, elsa).status == "open"
    now = open_tables.join(second, piet)
    assert (now.status, now.options["head_start"]) == ("playing", [2, 0, 0, 0])


def next_link(who, match_id):
    page = signed_in(who).get(f"/tables/{match_id}/next/")
    return re.search(r'id="next-link" value="([^"]+)"', page.text)[1]


def test_somebody_who_arrives_during_a_private_match_is_led_to_the_next(family, set_club):
    set_club(closed=True)
    asa, elsa, piet = family
    first, phone = started_match(BUS, family, visibility="private"), Client()
    assert f"/tables/{first}/next/" in result(elsa, first)
    link = next_link(elsa, first)
    assert phone.get(link)["Refresh"]
    second = all_play_on(end(first, piet, elsa), family)
    assert table_of(second).status == "open"
    assert phone.get(link).url == f"/matches/{second}/?key={key_of(second)}"
    phone.get(link, follow=True)
    phone.post(f"/tables/{second}/join/", {"name": "Nils"})
    assert open_tables.start_now(second, asa).size == 4
    assert phone.get(link, follow=True).redirect_chain[0][0].startswith(f"/matches/{second}/")


def test_only_a_players_link_leads_to_the_next_match_and_only_that_night(family):
    first = played(family, visibility="private")
    link, address = next_link(family[0], first), f"/tables/{first}/next/"
    for stranger in (Client(), signed_in(member("Bo"))):
        for query in ("", "?wait", f"?key={key_of(first)}"):
            assert stranger.get(address + query).status_code == 404
    Match.objects.update(ended_at=timezone.now() - timedelta(hours=7))
    assert Client().get(link).status_code == 410


def test_one_who_sat_out_asks_for_the_next_match_and_gets_no_key(family):
    asa, elsa, piet = family
    first, phone = played(family), signed_in(piet)
    second = all_play_on(first, [asa, elsa])
    open_tables.start_now(second, asa)
    assert phone.get(f"/tables/{first}/next/?wait")["Refresh"]
    third = all_play_on(end(second, elsa), [asa, elsa])
    assert phone.get(f"/tables/{first}/next/?wait").url == f"/matches/{third}/"


def test_a_phone_that_wakes_after_the_table_was_closed_opens_no_other(family):
    first = played(family)
    second = play_on(first, family[0]).id
    open_tables.leave_table(second, family[0])
    tap(family[1], first, to=second)
    assert Match.objects.count() == 2


def test_bots_fill_or_give_up_seats_and_each_game_keeps_its_rules(family):
    pair = family[:2]
    first = played(pair, options={"tokens": 2})
    second = all_play_on(first, pair, game="bluffstopp")
    assert [seat.bot for seat in table_of(second).seats] == ["", "", "badger"]
    third = all_play_on(end(second, *pair), pair, game="stress")
    assert table_of(third).size == 2
    fourth = table_of(all_play_on(end(third, pair[0]), pair, game=BUS))
    assert (fourth.size, fourth.options["tokens"], fourth.night) == (2, 2, first)


def test_a_game_that_cannot_seat_everybody_is_not_offered(family):
    first = played(family)
    assert 'value="stress"' not in result(family[0], first)
    assert "Stress is for at most 2 players." in tap(family[0], first, game="stress").text
    assert "game must be one of" in tap(family[0], first, game="snap").text
    assert Match.objects.count() == 1


def test_help_and_the_call_come_along_to_another_game(family):
    asa, elsa = pair = family[:2]
    first = table(asa, elsa, seats=2, host_starts=True)
    level_terms.set_help(first, asa, 1, head_start=2, hints=True)
    calls.set_call(first, asa, CALL)
    open_tables.start_now(first, asa)
    second = table_of(all_play_on(end(first, asa), pair, game="stress", wait=True))
    assert (second.options["head_start"], second.seats[1].state.hints) == ([0, 6], True)
    assert change_game(second.id, asa, "bluffstopp").options["head_start"][:3] == [0, 2, 0]
    open_tables.start_now(second.id, asa)
    assert CALL in result(elsa, second.id) and CALL not in result(family[2], second.id)
    assert [each["call_url"] for each in games_data(asa)["matches"]] == [CALL, CALL]
    delete_member(asa)
    assert not Match.objects.exclude(call_url="").exists()


def test_one_tap_brings_everybody_on_a_shared_device_whoever_holds_it(family):
    asa, elsa, _ = family
    tablet, first = tablet_of(elsa, asa), started_match(BUS, [asa, elsa])
    tablet.post(f"/tables/{first}/here/", {"here": [asa.pk, elsa.pk]})
    assert held_on(tablet, first) == [0, 1]
    tablet.post(f"/tables/{end(first, elsa)}/play-on/")
    second = table_of(table_of(first).rematch_id)
    assert (second.status, second.host_id) == ("playing", asa.pk)
    assert held_on(tablet, second.id) == [0, 1]


def test_a_phone_is_not_brought_to_somebody_whom_it_has_blocked(family):
    asa, elsa, piet = family
    first = played(family)
    Block.objects.create(blocker=piet, blocked=elsa)
    all_play_on(first, [asa, elsa])
    page = result(piet, first)
    assert "You cannot share a table" in page and "Come along" not in page


@pytest.mark.parametrize("setup", [{"rated": True}, {"pace": "correspondence"}])
def test_other_matches_have_a_rematch_that_each_must_choose(family, setup):
    asa, elsa, _ = family
    first = played([asa, elsa], **setup)
    assert "Rematch" in result(asa, first) and "Play on<" not in result(asa, first)
    refused = signed_in(asa).post(f"/api/v1/matches/{first}/play-on", {}, "application/json")
    assert refused.json()["code"] == "no_night"
    tap(asa, first)
    assert "data-lively" not in result(elsa, first)
    tap(elsa, first, to=table_of(first).rematch_id)
    second = table_of(table_of(first).rematch_id)
    assert (second.status, second.night) == ("playing", "")


def test_the_next_day_is_not_the_same_night_and_brings_nobody_unasked(family):
    first = played(family)
    Match.objects.update(ended_at=timezone.now() - timedelta(hours=7))
    assert play_on(first, family[0]).night == ""
    assert "data-lively" not in result(family[1], first)


def test_history_shows_one_night_made_of_what_the_viewer_may_see(family):
    asa, elsa = pair = family[:2]
    first = played(pair)
    second = end(all_play_on(first, pair), elsa)
    third = end([rematch(second, each) for each in pair][-1].id, asa)
    Match.objects.filter(pk=third).update(visibility="private")
    for viewer, seen, points in (
        (signed_in(elsa), [first, second, third], [200, 100]),
        (Client(), [first, second], [200, 0]),
    ):
        history = viewer.get("/history/").text
        assert history.count('class="match-row') == 1 and f"{len(seen)} matches" in history
        page = viewer.get(f"/matches/{first}/night/")
        assert [row.id for row in page.context["matches"]] == seen
        night = viewer.get(f"/api/v1/matches/{first}/night").json()
        assert (night["matches"], [line["points"] for line in night["standings"]]) == (seen, points)
    assert Client().get(f"/matches/{third}/night/").status_code == 404
    assert Client().get(f"/history/?game={BUS}").text.count('class="match-row') == 2


def test_the_waiting_room_has_the_score_and_the_call_for_those_who_sit_there(family):
    asa, elsa, _ = family
    second = all_play_on(played(family), [asa, elsa], wait=True)
    refused = tap(asa, second, "call", call_url="ring me").text
    assert "must be a web address" in refused and 'value="ring me"' in refused
    tap(asa, second, "call", call_url="meet.example.org/family")
    assert "Only the table" in tap(elsa, second, "game", game="bluffstopp").text
    tap(asa, second, "game", game="bluffstopp")
    assert table_of(second).game == "bluffstopp"
    for part in (f'href="{CALL}"', "<strong>100</strong>"):
        assert part in result(elsa, second) and part not in result(member(f"Bo{len(part)}"), second)


def test_nobody_is_seated_at_a_rematch_whose_terms_have_been_raised(family):
    asa, elsa = pair = family[:2]
    first = played(pair, pace="correspondence")
    second = change_terms(rematch(first, asa).id, asa, rated=True).id
    assert "Take a seat" in tap(elsa, first, to=second).text
    assert table_of(second).seat_of(elsa.pk) is None


def test_a_guest_comes_along_to_a_private_table(family):
    asa, guest = family[0], member("Mormor", is_guest=True)
    first = played([asa, guest], visibility="private")
    second = play_on(first, asa).id
    tap(guest, first, to=second)
    assert (table_of(second).status, table_of(second).visibility) == ("playing", "private")
