import time

import pytest

from games.access.caller import Caller
from games.engine.time.timing import as_datetime
from games.models import Match, Move
from games.rules.stop_the_bus import best_swap
from games.tables import agreements
from tests.support.matches import (
    happenings,
    move_for,
    new_members,
    play_step,
    started_match,
    stress_where,
    table_of,
)
from tests.support.refusals import refused

DAY = 86400


def left(table):
    return {clock.seat: round(clock.due - time.time()) for clock in table.timing.clocks}


def test_a_missed_turn_is_the_best_swap_and_is_marked(clock):
    table = table_of(started_match("stop-the-bus", new_members(3)))
    (seat,) = table.wait.seats
    clock.wait(44)
    assert not Move.objects.exists()
    clock.wait(1)
    best = "swap {} {}".format(*best_swap(table.state.hands[seat], table.state.middle))
    assert list(Move.objects.values_list("seat", "move", "missed")) == [(seat, best, True)]


def test_the_third_miss_in_a_row_forfeits_with_nobody_connected(clock):
    table = table_of(started_match("stop-the-bus", new_members(2), rated=True))
    for _ in range(5):
        clock.wait(45)
    assert table_of(table.id).state.places[table.wait.seats[0]] == 2
    assert Move.objects.last().move == "leave"
    assert happenings(table.id, "forfeit") == [{"code": "forfeit", "seat": table.wait.seats[0]}]


def test_a_move_of_ones_own_clears_the_misses(clock):
    table = table_of(started_match("stop-the-bus", new_members(2), rated=True))
    (seat,) = table.wait.seats
    clock.wait(45)
    clock.wait(45)
    assert table_of(table.id).seats[seat].state.missed == 1
    assert move_for(table.id, seat).seats[seat].state.missed == 0


def test_the_first_turn_after_a_showdown_gets_eight_seconds_more(clock):
    table = table_of(started_match("stop-the-bus", new_members(2)))
    assert list(left(table).values()) == [45]
    move_for(table.id, table.wait.seats[0], "stop")
    assert list(left(play_step(table.id)).values()) == [53]


def test_a_seat_leaving_does_not_restart_anothers_clock(clock):
    table = table_of(started_match("stop-the-bus", new_members(3)))
    (seat,) = table.wait.seats
    clock.wait(20)
    assert left(move_for(table.id, (seat + 1) % 3, "leave")) == {seat: 25}


def test_a_hold_lasts_four_seconds_and_the_turn_starts_after_it(clock):
    table = play_step(started_match("bluffstopp", new_members(3), seed="1"))
    assert left(table) == {None: 4}
    clock.wait(3)
    assert left(move_for(table.id, table.wait.seats[1], "allow")) == {None: 1}
    clock.wait(1)
    after = table_of(table.id)
    assert left(after) == {table.wait.next_seat: 45}
    assert [seat.state.missed for seat in after.seats] == [0, 0, 0]


def test_a_last_card_is_held_for_eight(clock):
    table = table_of(started_match("bluffstopp", new_members(3), seed="1"))
    while not table.wait.last_card:
        table = play_step(table.id)
    assert left(table) == {None: 8}


def test_a_bot_moves_after_its_pause(clock):
    table = table_of(started_match("stop-the-bus", new_members(2), bots=1))
    while not table.timing.bots:
        table = move_for(table.id, table.wait.seats[0])
    clock.wait(0.5)
    assert table_of(table.id).step == table.step
    clock.wait(6)
    assert (Move.objects.last().seat, Move.objects.last().missed) == (2, False)


def test_an_opponent_can_give_a_turns_time_but_not_without_end(clock):
    table = table_of(started_match("stop-the-bus", new_members(2)))
    (seat,) = table.wait.seats
    giver = Caller(table.members[1 - seat])
    clock.wait(40)
    with refused("no_clock"):
        agreements.give_time(table.id, Caller(table.members[seat]), seat)
    assert left(agreements.give_time(table.id, giver, seat)) == {seat: 50}
    with refused("enough_time"):
        agreements.give_time(table.id, giver, seat)


def test_a_match_is_cancelled_when_the_last_who_had_not_agreed_goes_out(clock):
    table = table_of(started_match("stop-the-bus", new_members(3)))
    for seat in (0, 1):
        agreements.offer_to_cancel(table.id, Caller(table.members[seat]), offered=True)
    assert move_for(table.id, 2, "leave").status == "cancelled"


def test_a_match_is_cancelled_when_all_its_members_agree(clock):
    table = table_of(started_match("stop-the-bus", new_members(2), bots=1))
    first, second = (Caller(member_id) for member_id in table.members.values())
    agreements.offer_to_cancel(table.id, first, offered=True)
    agreements.offer_to_cancel(table.id, first, offered=False)
    assert agreements.offer_to_cancel(table.id, second, offered=True).status == "playing"
    assert agreements.offer_to_cancel(table.id, first, offered=True).status == "cancelled"
    assert [seat.place for seat in Match.objects.get().seats.all()] == [None] * 3


@pytest.mark.parametrize(("asked", "clocks"), [(False, 0), (True, 1)])
def test_practice_has_a_clock_only_when_asked(clock, asked, clocks):
    table = table_of(started_match("stop-the-bus", new_members(1), bots=1, practice_clock=asked))
    while table.timing.bots:
        table = play_step(table.id)
    assert len(table.timing.clocks) == clocks


def test_practice_left_for_a_week_is_closed(clock):
    match_id = started_match("stress", new_members(1), bots=1)
    clock.wait(5)
    clock.wait(7 * DAY - 1)
    assert table_of(match_id).status == "playing"
    clock.wait(1)
    assert happenings(match_id, "cancelled")[0]["reason"] == "untouched"


@pytest.mark.parametrize("stored_to_close", [False, True])
def test_practice_by_correspondence_has_all_the_time_that_was_promised(clock, stored_to_close):
    slow = {"pace": "correspondence", "turn_seconds": 14 * DAY}
    table = table_of(started_match("stop-the-bus", new_members(1), bots=1, **slow))
    while table.timing.bots:
        table = play_step(table.id)
    if stored_to_close:
        table.timing.closes = time.time() + 7 * DAY
        Match.objects.update(timing=table.timing.dump(), due_at=as_datetime(table.timing.closes))
    clock.wait(400 * DAY)
    assert (table_of(table.id).status, table_of(table.id).due_at) == ("playing", None)


class TestStress:
    def test_cards_are_turned_after_a_count_of_three_in_practice_too(self, clock):
        match_id = started_match("stress", new_members(1), bots=1)
        move_for(match_id, 0, "ready")
        clock.wait(2)
        assert left(table_of(match_id)) == {None: 3}
        clock.wait(3)
        assert Move.objects.last().move == "turn"

    def test_a_seat_that_is_not_ready_in_two_minutes_cancels(self, clock):
        match_id = started_match("stress", new_members(2))
        clock.wait(100)
        move_for(match_id, 0, "ready")
        clock.wait(20)
        assert happenings(match_id, "cancelled")[0]["reason"] == "not_ready"

    def test_a_stall_is_a_miss_for_each_seat_that_could_play_and_one_card(self, clock):
        table = stress_where(new_members(2), lambda table: len(table.wait.seats) == 2)
        clock.wait(15)
        after = table_of(table.id)
        assert [seat.state.missed for seat in after.seats] == [1, 1]
        assert after.step == table.step + 1

    @pytest.mark.parametrize(("missed", "status"), [((2, 2), "cancelled"), ((2, 0), "finished")])
    def test_a_third_stall_forfeits_one_seat_or_cancels_for_both(self, clock, missed, status):
        table = stress_where(new_members(2), lambda table: len(table.wait.seats) == 2, rated=True)
        Match.objects.filter(pk=table.id).update(seat_states=[{"missed": n} for n in missed])
        clock.wait(15)
        assert table_of(table.id).status == status

    def test_a_misfit_locks_that_player_alone_for_a_second(self, clock):
        table = stress_where(new_members(2), lambda table: len(table.wait.seats) == 2)
        card = table.state.work[0][0]
        with refused("misfit"):
            move_for(table.id, 0, f"play {card} on {card}")
        clock.skip(0.9)
        with refused("locked"):
            move_for(table.id, 0)
        clock.skip(0.1)
        assert move_for(table.id, 0).step == table.step + 1

    def test_a_lost_race_is_shown_to_both_and_locks_nobody(self, clock):
        def contested(table):
            plays = table.state.plays
            return [(a, b) for a in plays(0) for b in plays(1) if a[-2:] == b[-2:]]

        table = stress_where(new_members(2), contested)
        first, second = contested(table)[0]
        move_for(table.id, 0, first)
        with refused("covered"):
            move_for(table.id, 1, second)
        assert [collision["seat"] for collision in happenings(table.id, "collision")] == [1]
        assert table_of(table.id).seats[1].state.locked_until == 0

    def test_your_turn_does_not_tell_who_has_a_card_that_fits(self, clock):
        table = stress_where(new_members(2), lambda table: len(table.wait.seats) == 1)
        assert table.awaited == list(table.members.values())
