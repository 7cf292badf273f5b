"""Who wins a tournament, who plays its final, and how that is shown."""

from datetime import UTC, datetime, timedelta
from importlib import import_module

import pytest
from django.db import connection
from django.utils import timezone

from accounts.blocks import block
from accounts.models import Notice
from accounts.notices.kinds import words_for
from games.models import Tournament
from games.refusals import Refusal
from games.tournaments import entering, organising
from games.tournaments.ranking import leaders, ranked
from tests.support.matches import move_for, new_member, new_members, table_of
from tests.support.tables import signed_in
from tests.support.tournaments import (
    all_tables,
    decide,
    decide_round,
    overview,
    planned,
    seated,
    started,
    sweep_tournaments,
)

DAY = 24 * 3600


def page(member, tournament, query=""):
    return signed_in(member).get(tournament.get_absolute_url() + query).text


def next_round(clock, seconds=60):
    clock.skip(seconds)
    sweep_tournaments()


def resign(tournament, number, members):
    table = table_of(overview(tournament).tables[number][0].match_id)
    for member in members:
        move_for(table.id, table.seat_of(member.pk), "leave")
    sweep_tournaments()


def places(lines):
    return {line.player: line.place for line in lines}


def upset(clock, members):
    """The first member wins the round and is last in the final, so all three have 100 points."""
    evening = started(members, round_count=1, final=True)
    decide_round(evening, 1)
    next_round(clock)
    resign(evening, 2, members[:2])
    return evening


def test_a_final_decides_whatever_the_points(clock, call):
    members = new_members(3)
    evening = upset(clock, members)
    lines = call(None, "GET", f"/tournaments/{evening.pk}")[1]["standings"]
    assert [(line["name"], line["place"], line["points"]) for line in lines] == [
        (member.name, place, 100) for place, member in enumerate(reversed(members), 1)
    ]
    assert evening.entrants.get(place=1).member == members[2]
    assert f"{members[2].name} wins." in page(members[0], evening)


def test_ties_in_a_final_go_by_the_standings_before_it_and_the_others_follow():
    earlier = [[(1, 1), (2, 2), (3, 2), (4, 4), (5, 5)]] * 3
    final = [[(4, 1), (1, 2), (2, 2), (3, 2)]]
    assert places(ranked([6], earlier, final, {1, 2, 3, 4})) == {4: 1, 1: 2, 2: 3, 3: 3, 5: 5, 6: 5}


def test_a_stand_in_wins_no_final_for_its_member():
    earlier, final = [[(1, 1), (2, 2), (3, 3), (4, 4)]], [[(None, 1), (3, 2), (2, 3)]]
    assert places(ranked([], earlier, final, {1, 2, 3})) == {3: 1, 2: 2, 1: 3, 4: 4}


def test_level_leaders_all_play_if_they_fit_and_else_their_own_matches_decide():
    level = {1: 1, 2: 2, 3: 2, 4: 4}
    assert leaders(level, [], 2, 6, "seed") == {1, 2, 3}
    for seed in "abcdefgh":
        assert leaders(level, [[(3, 1), (2, 2)]], 2, 2, seed) == {1, 3}
        assert len({frozenset(leaders(level, [], 2, 2, seed)) for _ in range(5)}) == 1


def test_the_upgrade_keeps_the_standings_of_finished_tournaments_only(clock, call):
    members = new_members(3)
    finished, running = upset(clock, members), started(new_members(3))
    # As the last release stored it.
    finished.entrants.filter(member=members[0]).update(place=1, state="removed")
    finished.entrants.filter(member=members[1]).update(place=3)
    with connection.cursor() as cursor:
        cursor.execute(import_module("games.migrations.0017_deciding_finals").KEEP_STANDINGS)
    lines = call(None, "GET", f"/tournaments/{finished.pk}")[1]["standings"]
    assert {line["name"]: line["place"] for line in lines} == {
        entrant.member.name: entrant.place for entrant in finished.entrants.all()
    }
    shown = page(members[0], finished)
    assert "share the win" in shown and "The final decides" not in shown
    assert not Tournament.objects.get(pk=running.pk).by_points_alone


def test_players_are_told_whether_they_are_in_the_final_and_nobody_else_is_offered_it(clock, call):
    members, late = new_members(4), new_member()
    evening = started(members, round_count=1, final=True, games=["stress"], table_size=2)
    assert "in the final." not in page(members[0], evening)
    assert 'value="join"' not in page(late, evening)
    with pytest.raises(Refusal, match="no_round_left"):
        entering.join(evening.pk, late)
    decide_round(evening, 1)
    winners = {line.player for line in overview(evening).standings if line.firsts}
    for begun in (False, True):
        for member in members:
            through = member.pk in winners
            words = "You are in the final." if through else "You are not in the final."
            assert words in page(member, evening)
            assert ("taken to your table" in page(member, evening)) == (through and not begun)
            you = call(member, "GET", f"/tournaments/{evening.pk}")[1]["you"]
            assert you["in_final"] is through
        next_round(clock)
    assert seated(evening, 2) == winners


def test_only_a_leader_who_was_left_out_is_asked_back_for_the_final(clock):
    members = new_members(6)
    evening = started(members, round_count=1, final=True)
    decide_round(evening, 1)
    first, *_, last = (
        overview(evening).member(line.player) for line in overview(evening).standings
    )
    evening.entrants.filter(member__in=[first, last]).update(left_out=True)
    assert "I am back" in page(first, evening)
    assert "I am back" not in page(last, evening)


def test_a_leagues_final_waits_for_the_matches_that_choose_its_players(clock):
    members = new_members(4)
    league = started(members, kind="league", table_size=2, round_count=1, final=True)
    decide(overview(league).tables[1][0].match_id)
    next_round(clock, 8 * DAY)
    assert (len(overview(league).rounds), league.due_at) == (1, None)
    assert "The final waits" in page(members[0], league)
    with pytest.raises(Refusal, match="round_not_next"):
        organising.skip_break(league.pk, league.organiser)
    decide_round(league, 1)
    finalists = seated(league, 2)
    assert finalists == {line.player for line in overview(league).standings if line.firsts}
    told = Notice.objects.filter(kind="tournament_round", channel="mail", params__final__gt="")
    assert {notice.member_id: words_for(notice).text for notice in told} == {
        each.pk: f"You are {'' if each.pk in finalists else 'not '}in the final."
        for each in members
    }


def test_a_removed_player_is_listed_last_as_removed_and_wins_nothing(clock, call):
    members = new_members(3)
    evening = started(members)
    decide_round(evening, 1)
    organising.remove(evening.pk, evening.organiser, members[0].pk)
    shown = page(members[1], evening)
    assert ">removed<" in shown and "sitting out" not in shown
    organising.end(evening.pk, evening.organiser)
    assert f"{members[1].name} wins." in page(members[0], evening)
    assert evening.entrants.get(member=members[0]).place is None
    last = call(None, "GET", f"/tournaments/{evening.pk}")[1]["standings"][-1]
    assert (last["name"], last["place"], last["points"]) == (members[0].name, 3, 100)
    assert last["removed"]


def test_level_players_share_a_place_at_the_limit_and_the_round_says_why(clock):
    members = new_members(4)
    evening = started(members, table_size=4, round_count=1, round_seconds=30)
    next_round(clock, 30)
    assert [(line.place, line.points) for line in overview(evening).standings] == [(1, 50)] * 4
    table = table_of(overview(evening).tables[1][0].match_id)
    assert all(seat["in_play"] for seat in table.rules.view(table.state, ())["seats"])
    assert "Time was up" in page(members[0], evening)


def test_the_bots_are_placed_as_they_stand_when_only_they_are_left(clock):
    members = new_members(2)
    block(*members)
    evening = started(members, games=["bluffstopp"], round_count=1)
    decide_round(evening, 1)
    for table in overview(evening).tables[1]:
        assert sorted(seat.place for seat in table.seats) == [1, 1, 3]
    assert page(members[0], evening).count("Only bots were left") == 2


def test_past_rounds_are_shown_one_at_a_time(clock):
    members = new_members(3)
    evening = started(members, round_count=3)
    for number in (1, 2):
        decide_round(evening, number)
        next_round(clock)
    ids = [table.match_id for table in all_tables(evening)]
    assert [each in page(members[0], evening) for each in ids] == [False, False, True]
    assert [each in page(members[0], evening, "?round=1") for each in ids] == [True, False, True]


def test_a_cancelled_evening_shows_the_day_that_it_was_planned_for(clock):
    clock.go_to(datetime(2027, 3, 1, 12, tzinfo=UTC))
    evening = planned(starts_at=timezone.now() + timedelta(days=4))
    organising.end(evening.pk, evening.organiser)
    shown = page(evening.organiser, evening)
    assert "5 Mar 2027" in shown and "1 Mar 2027" not in shown


def test_a_visitor_gets_the_clubs_time_until_their_browser_rewrites_it(clock, client, set_club):
    set_club(time_zone="Europe/Stockholm")
    clock.go_to(datetime(2027, 3, 1, 12, tzinfo=UTC))
    evening = planned(starts_at=datetime(2027, 3, 5, 18, tzinfo=UTC))
    for path in ("/tournaments/", evening.get_absolute_url()):
        shown = client.get(path).text
        assert "Fri 5 Mar 19:00 CET" in shown and "local-times" in shown
