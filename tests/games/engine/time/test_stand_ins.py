"""The stand-in, a match that waits for its members, and a table with no clock."""

from importlib import import_module
from itertools import count

import pytest
from django.db import connection

from accounts.models import Notice
from accounts.notices.kinds import words_for
from games.access.caller import Caller
from games.deals import attempts
from games.engine.payloads import match_payload
from games.engine.records import record_of
from games.history.frames import frames_of
from games.history.reviews.played import played_match
from games.lobby.turns import running_matches, waiting_ids
from games.models import Match, Move, Rivalry, Score, Tally
from games.results.rebuild import rebuild_results
from games.rules.record import check_record
from games.tables import agreements, hosting, orders
from games.tables.play import make_move, queue_move
from games.wording.durations import DAY
from tests.support.matches import (
    happenings,
    move_for,
    new_members,
    play_out,
    play_step,
    started_match,
    stress_where,
    table_of,
)
from tests.support.refusals import refused
from tests.support.shared_deals import fixed_deal

pytestmark = pytest.mark.usefixtures("clock")
SLOW = {"pace": "correspondence"}


class Game:
    def __init__(self, game="stop-the-bus", size=3, first=0, bots=0, **setup):
        self.members = new_members(size)
        for number in count():
            self.id = started_match(game, self.members, bots, f"{number} {sorted(setup)}", **setup)
            if self.table.wait.seats == (first,):
                break
            Notice.objects.filter(topic=f"match:{self.id}").delete()
            Match.objects.filter(pk=self.id).delete()
        self.callers = [Caller(member.pk) for member in self.members]

    @property
    def table(self):
        return table_of(self.id)

    def seen(self, seat=0):
        return match_payload(self.table, self.members[seat].pk)

    def offers(self, seat):
        return {(each["action"], each["seat"]) for each in self.seen(seat)["actions"]}

    def hand_over(self, *seats):
        for seat in seats:
            hosting.hand_over(self.id, self.callers[seat])

    def take_back(self, seat):
        return hosting.take_back(self.id, self.callers[seat])

    def swap(self, seat):
        """One that does not stop the bus."""
        return move_for(self.id, seat, self.seen(seat)["legal"][0])

    def told(self, seat):
        waiting = self.members[seat].notices.filter(channel="mail", state="waiting")
        return {notice.kind: words_for(notice) for notice in waiting}


def marks():
    return list(Move.objects.values_list("seat", "missed", "stand_in"))


def test_one_missed_live_turn_calls_the_stand_in_which_plays_at_a_bots_pace(clock):
    game = Game()
    clock.wait(45)
    assert [seat["stand_in"] for seat in game.seen(1)["seats"]] == [True, False, False]
    assert happenings(game.id, "stand_in") == [{"code": "stand_in", "seat": 0, "by": None}]
    game.swap(1)
    game.swap(2)
    assert (game.seen()["clocks"], waiting_ids(game.members[0].pk)) == ([], [])
    assert running_matches(game.members[0])[0].stand_in
    assert not game.seen()["mine"]["last_chance"]
    clock.wait(2)
    assert marks() == [(0, True, False), (1, False, False), (2, False, False), (0, False, True)]


def test_whoever_comes_back_has_a_whole_turn_and_the_stand_in_does_not_move(clock):
    game = Game()
    clock.wait(45)
    game.swap(1)
    game.swap(2)
    clock.wait(0.9)
    assert game.take_back(0).seats[0].state.missed == 0
    clock.wait(44)
    assert (game.table.step, game.table.stand_ins) == (3, [])


@pytest.mark.parametrize("setup", [{}, SLOW, {"remind_only": True}])
def test_handing_over_and_taking_back_within_a_turn_wins_no_time(clock, setup):
    game = Game(**setup)
    due = game.table.timing.clock_of(0).due
    for _ in range(3):
        clock.wait(5)
        game.hand_over(0)
        assert game.take_back(0).timing.clock_of(0).due == due


def test_whoever_ends_a_wait_has_a_whole_turn(clock):
    game = Game(size=2)
    clock.wait(40)
    game.hand_over(0, 1)
    clock.wait(600)
    game.take_back(0)
    match = game.seen()
    assert match["clocks"][0]["due"] - match["now"] == 45_000


def test_any_move_takes_the_seat_back(clock):
    game = Game()
    game.hand_over(0, 0)
    assert game.swap(0).stand_ins == []
    assert marks() == [(0, False, False)]
    assert len(happenings(game.id, "stand_in")) == len(happenings(game.id, "seat_taken_back")) == 1


def test_a_move_that_the_stand_in_beat_is_not_played_but_takes_the_seat_back(clock):
    game = Game()
    late = game.seen()["legal"][0]
    game.hand_over(0)
    clock.wait(7)
    with refused("stale"):
        make_move(game.id, game.callers[0], late, 0)
    assert (marks(), game.table.stand_ins) == ([(0, False, True)], [])


@pytest.mark.parametrize(("setup", "days"), [({}, 7), (SLOW, 30)])
def test_with_only_stand_ins_the_match_waits_and_is_cancelled_at_last(clock, setup, days):
    game = Game(size=2, bots=1, **setup)
    game.hand_over(0, 1)
    match = game.seen()
    assert (match["waits_until"] - match["now"], match["clocks"]) == (days * DAY * 1000, [])
    assert waiting_ids(game.members[1].pk) == [game.id]
    clock.wait(days * DAY - 1)
    assert (game.table.status, game.table.step) == ("playing", 0)
    clock.wait(1)
    assert happenings(game.id, "cancelled")[0]["reason"] == "nobody_returned"


def test_one_member_who_returns_is_enough_and_the_match_waits_again_if_they_resign(clock):
    game = Game(**SLOW)
    game.hand_over(0, 1, 2)
    assert "4 April at 12:00 UTC, it is cancelled" in game.told(2)["match_waits"].text
    clock.wait(29 * DAY)
    game.take_back(1)
    assert "match_waits" not in game.told(2)
    clock.wait(7)
    assert (marks(), game.seen()["waits_until"]) == ([(0, False, True)], None)
    move_for(game.id, 1, "leave")
    clock.wait(29 * DAY)
    assert (game.table.status, game.table.step) == ("playing", 2)


def test_a_seat_is_handed_over_and_taken_back_in_a_pause_with_no_time_lost(clock):
    game = Game()
    hosting.pause(game.id, game.callers[2])
    game.hand_over(0)
    clock.wait(100)
    game.take_back(0)
    clock.wait(100)
    hosting.resume(game.id, game.callers[1])
    match = game.seen()
    assert (match["step"], match["clocks"][0]["due"] - match["now"]) == (0, 45_000)


def test_by_correspondence_it_takes_two_misses_and_the_notices_say_so(clock):
    game = Game(size=2, **SLOW)
    assert "or a move is made for you" in game.told(0)["reminder"].text
    clock.wait(DAY)
    assert "the stand-in plays until you are back" in game.told(0)["turn_missed"].text
    assert game.swap(1).stand_ins == []
    assert "or the stand-in takes your seat" in game.told(0)["reminder"].text
    clock.wait(DAY)
    game.swap(1)
    told = game.told(0)
    assert told["turn_missed"].title == "The stand-in plays for you in Stop the Bus"
    assert not told.keys() & {"your_turn", "reminder"}
    clock.wait(2)
    assert marks()[-1] == (0, False, True)


def test_a_notice_that_was_queued_with_a_threat_of_forfeit_is_reworded():
    friendly, rated = Game(**SLOW), Game(rated=True, **SLOW)
    for notice in Notice.objects.filter(kind="reminder"):
        del notice.params["calls_stand_in"]
        notice.params["forfeits"] = True
        notice.save()
    with connection.cursor() as cursor:
        cursor.execute(import_module("games.migrations.0014_stand_ins").REWORD_NOTICES)
    assert "stand-in takes your seat" in friendly.told(0)["reminder"].text
    assert "you forfeit" in rated.told(0)["reminder"].text


def test_a_stored_seat_that_was_one_miss_from_a_forfeit_gets_the_stand_in(clock):
    game = Game()
    Match.objects.update(seat_states=[{"missed": 2}, {}, {}])
    assert not game.seen()["mine"]["last_chance"]
    clock.wait(45)
    assert (game.table.stand_ins, game.table.state.in_play) == ([0], (0, 1, 2))


def test_a_hold_by_correspondence_asks_a_member_who_is_there_and_no_order_acts_for_the_stand_in():
    game = Game("bluffstopp", **SLOW)
    orders.set_standing_orders(game.id, game.callers[1], {"challenge_held": True})
    game.hand_over(1)
    hands = game.table.state.hands
    table = move_for(game.id, 0, f"lay {hands[0][0]} as {hands[1][0]}")
    assert (table.step, list(table.timing.bots), table.awaited) == (1, [1], [game.members[2].pk])


def test_a_card_that_was_queued_before_stepping_away_is_the_members_own(clock):
    game = Game("bluffstopp")
    hands = game.table.state.hands
    move_for(game.id, 0, f"lay {hands[0][0]} as 2H")
    queue_move(game.id, game.callers[1], f"lay {hands[1][0]} as 3H")
    game.hand_over(1)
    clock.wait(4)
    assert (marks()[-1], game.table.stand_ins) == ((1, False, False), [1])


def test_a_seat_that_is_silent_for_14_days_at_a_friendly_table_goes_to_the_stand_in(clock):
    game = Game(remind_only=True, **SLOW)
    clock.wait(14 * DAY)
    table = agreements.remove_silent_seat(game.id, game.callers[2], 0)
    assert (table.stand_ins, table.state.in_play) == ([0], (0, 1, 2))
    assert "called it after 14 silent days" in game.told(0)["turn_missed"].text


def test_a_rated_match_has_no_stand_in_and_always_a_clock():
    game = Game(rated=True, remind_only=True)
    with refused("no_stand_in"):
        game.hand_over(0)
    assert (game.seen()["remind_only"], len(game.seen()["clocks"])) == (False, 1)


def test_a_try_at_the_daily_deal_has_no_stand_in():
    (member,) = new_members(1)
    table = attempts.begin(fixed_deal("stop-the-bus"), member)
    with refused("no_stand_in"):
        hosting.hand_over(table.id, Caller(member.pk))


def test_against_bots_alone_the_stand_in_never_plays_so_it_wins_no_rung_or_duel(clock):
    game = Game(size=1, bots=2, practice_clock=True)
    clock.wait(45)
    clock.wait(DAY)
    assert (marks(), game.table.timing.waiting) == ([(0, True, False)], True)


class TestResults:
    def test_a_member_whose_stand_in_played_most_gets_no_points_and_no_figures(self):
        game = Game("bluffstopp")
        game.hand_over(0)
        table = play_out(game.id)
        assert [seat.stood_in for seat in table.seats] == [True, False, False]
        match = Match.objects.get()
        record = record_of(match)
        check_record(record)
        marked = [move.get("stand_in", False) for move in record["moves"]]
        assert marked == [move["seat"] == 0 for move in record["moves"]]
        assert [each["stand_in"] for each in frames_of(match, None, None, 1)["frames"]] == marked
        assert played_match(match, Caller()).mover(1, 0) == f"{game.members[0].name} (stand-in)"
        away, *others = (member.pk for member in game.members)
        for _ in range(2):
            assert set(Score.objects.values_list("member", flat=True)) == set(others)
            assert set(Rivalry.objects.values_list("member", flat=True)) == set(others)
            assert {each.figure for each in Tally.objects.filter(member=away)} == {"played"}
            rebuild_results()

    @pytest.mark.parametrize(("stood_in", "wins"), [(1, True), (2, False)])
    def test_exactly_half_of_the_moves_is_not_too_many(self, stood_in, wins):
        game = Game(size=2, options={"tokens": 5})
        game.swap(0)
        game.hand_over(0)
        while Move.objects.filter(stand_in=True).count() < stood_in:
            play_step(game.id)
        assert move_for(game.id, 1, "leave").state.places == (1, 2)
        assert Score.objects.filter(member=game.members[0], parts__gt=0).exists() is wins
        assert Tally.objects.filter(member=game.members[0], figure="won").exists() is wins


class TestStress:
    def test_a_stall_plays_one_card_and_pauses_until_a_player_resumes(self, clock):
        table = stress_where(new_members(2), lambda table: len(table.wait.seats) == 2)
        clock.wait(15)
        clock.wait(6 * DAY)
        match = match_payload(table_of(table.id), table.members[1])
        assert (match["step"], match["clocks"]) == (table.step + 1, [])
        assert match["paused_until"] == match["waits_until"] > match["now"]
        assert not any(seat["stand_in"] for seat in match["seats"])
        with refused("paused"):
            move_for(table.id, 0, "play 2C on 3C")
        resumed = hosting.resume(table.id, Caller(table.members[1]))
        assert (resumed.paused_until, resumed.timing.pause_used) == (None, 0)
        assert resumed.timing.clocks

    def test_stepping_away_pauses_it_and_after_a_week_it_is_cancelled(self, clock):
        table = stress_where(new_members(2), lambda table: True)
        caller = Caller(table.members[1])
        hosting.pause(table.id, caller)
        assert hosting.hand_over(table.id, caller).paused_until
        assert not hosting.take_back(table.id, caller).paused_until
        hosting.hand_over(table.id, caller)
        clock.wait(7 * DAY)
        assert (table_of(table.id).status, table_of(table.id).step) == ("cancelled", table.step)


class TestNoClock:
    def test_no_turn_runs_out_and_the_table_closes_after_an_untouched_week(self, clock):
        game = Game(remind_only=True)
        assert game.seen()["clocks"] == []
        assert running_matches(game.members[0])[0].due is None
        clock.wait(7 * DAY - 1)
        assert (game.table.status, game.table.step) == ("playing", 0)
        clock.wait(1)
        assert happenings(game.id, "cancelled")[0]["reason"] == "untouched"

    def test_holds_are_twice_as_long(self):
        game = Game("bluffstopp", remind_only=True)
        lengths = set()
        while (table := play_step(game.id)).status == "playing":
            if table.wait.kind == "hold":
                lengths.add((table.wait.last_card, table.timing.clock_of(None).seconds))
        assert lengths == {(False, 8), (True, 16)}

    def test_stress_waits_for_a_slow_player(self, clock):
        table = stress_where(new_members(2), lambda table: True, remind_only=True)
        clock.wait(DAY)
        assert (table_of(table.id).step, table_of(table.id).paused_until) == (table.step, None)

    def test_the_host_calls_the_stand_in_for_a_slow_seat(self, clock):
        game = Game(first=1, remind_only=True)
        clock.wait(19)
        with refused("not_absent"):
            hosting.move_now(game.id, game.callers[0], 1)
        clock.wait(1)
        assert ("move_now", 1) in game.offers(0) - game.offers(2)
        with refused("not_host"):
            hosting.move_now(game.id, game.callers[2], 1)
        assert hosting.move_now(game.id, game.callers[0], 1).stand_ins == [1]

    def test_the_others_can_when_it_is_the_host_who_has_gone(self, clock):
        game = Game(remind_only=True)
        clock.wait(20)
        hosting.move_now(game.id, game.callers[2], 0)
        clock.wait(7)
        clock.wait(20)
        assert hosting.move_now(game.id, game.callers[2], 1).stand_ins == [0, 1]
