"""Pauses, the host's call for the stand-in, and what a player is told of their standing."""

import pytest
from django.core.cache import caches

from games.access.caller import Caller
from games.engine.creating import Occupant, create_match
from games.engine.payloads import match_payload
from games.engine.setup import Setup
from games.engine.time.attendance import note_present
from games.models import Match
from games.refusals import Refusal
from games.tables.hosting import move_now, pause, resume
from tests.support.matches import (
    happenings,
    move_for,
    new_members,
    play_out,
    started_match,
    table_of,
)

pytestmark = pytest.mark.usefixtures("clock")


def table_waiting_for(seat, size=3, **setup):
    members = new_members(size)
    while True:
        match_id = started_match("stop-the-bus", members, turn_seconds=30, **setup)
        if table_of(match_id).wait.seats == (seat,):
            return match_id, [Caller(member.pk) for member in members]
        Match.objects.filter(pk=match_id).delete()


def seen_by(match_id, caller):
    return match_payload(table_of(match_id), caller.member_id)


def offered(match_id, caller):
    return {each["action"] for each in seen_by(match_id, caller)["actions"]}


def refusal(action, *arguments):
    with pytest.raises(Refusal) as raised:
        action(*arguments)
    return raised.value.code


def test_a_pause_stops_moves_and_clocks_and_gives_back_the_time_that_was_left(clock):
    match_id, (host, other, _) = table_waiting_for(1)
    clock.wait(10)
    assert "pause" in offered(match_id, host) & offered(match_id, other)
    assert refusal(resume, match_id, host) == "not_paused"
    pause(match_id, other)
    clock.wait(300)
    assert table_of(match_id).step == 0
    assert refusal(move_for, match_id, 1) == "paused"
    assert offered(match_id, host) == {"resume", "offer_cancel", "stand_in"}

    resume(match_id, host)
    match = seen_by(match_id, other)
    assert (match["paused_until"], match["clocks"][0]["due"] - match["now"]) == (None, 20_000)
    clock.wait(21)
    assert table_of(match_id).seats[1].state.missed == 1


def test_a_pause_ends_by_itself_and_a_match_has_only_so_many(clock):
    match_id, (host, *_) = table_waiting_for(1)
    for _ in range(3):
        pause(match_id, host)
        clock.wait(599)
        assert seen_by(match_id, host)["paused_until"]
        clock.wait(1)
        assert seen_by(match_id, host)["paused_until"] is None
    assert table_of(match_id).step == 0
    assert refusal(pause, match_id, host) == "no_pause_left"
    assert "pause" not in offered(match_id, host)


def test_resigning_in_a_pause_starts_no_clock(clock):
    match_id, (host, leaver, _) = table_waiting_for(1)
    pause(match_id, host)
    move_for(match_id, 1, "leave")
    assert refusal(resume, match_id, leaver) == "not_in_play"
    clock.wait(100)
    resume(match_id, host)
    match = seen_by(match_id, host)
    assert [(each["seat"], each["due"] - match["now"]) for each in match["clocks"]] == [(2, 30_000)]


def test_bots_wait_in_a_pause(clock):
    (member,) = new_members(1)
    match_id = started_match("stress", [member], bots=1)
    pause(match_id, Caller(member.pk))
    step = table_of(match_id).step
    clock.wait(60)
    assert table_of(match_id).step == step
    resume(match_id, Caller(member.pk))
    clock.wait(10)
    assert table_of(match_id).step > step


def test_only_a_friendly_live_table_pauses_and_only_a_host_calls_the_stand_in():
    members = new_members(2)
    sitters = [Occupant(member.pk) for member in members]
    for match_id in (
        started_match("stop-the-bus", members, rated=True),
        started_match("stop-the-bus", members, pace="correspondence"),
    ):
        assert refusal(pause, match_id, Caller(members[0].pk)) == "not_friendly"
        assert refusal(move_now, match_id, Caller(members[0].pk), 1) == "not_friendly"
    arranged = create_match(Setup("stop-the-bus", 2), sitters).id
    assert refusal(move_now, arranged, Caller(members[0].pk), 1) == "not_host"
    assert pause(arranged, Caller(members[1].pk)).paused_until


def test_with_a_clock_the_host_calls_the_stand_in_only_for_a_seat_that_is_known_to_be_absent(clock):
    match_id, (host, late, third) = table_waiting_for(1)
    clock.wait(5)
    assert refusal(move_now, match_id, host, 1) == "not_absent"  # As if Redis had lost everybody.
    note_present([(match_id, host.member_id), (match_id, late.member_id)])
    assert refusal(move_now, match_id, host, 1) == "not_absent"
    caches["redis"].clear()
    note_present([(match_id, host.member_id)])
    assert "move_now" in offered(match_id, host) - offered(match_id, third)
    assert refusal(move_now, match_id, third, 1) == "not_host"
    for seat in (0, 2, 99, -1):
        assert refusal(move_now, match_id, host, seat) == "not_absent"

    table = move_now(match_id, host, 1)
    assert (table.stand_ins, list(table.timing.bots)) == ([1], [1])
    assert happenings(match_id, "stand_in") == [{"code": "stand_in", "seat": 1, "by": 0}]
    assert refusal(move_now, match_id, host, 1) == "not_absent"


def test_a_player_is_warned_before_a_forfeit_and_placed_at_once_after_it(clock):
    match_id, (_, late, _) = table_waiting_for(1, rated=True)
    warnings = []
    while (table := table_of(match_id)).seats[1].state.missed < 3:
        if table.wait.seats == (1,):
            warnings.append(seen_by(match_id, late)["mine"]["last_chance"])
            clock.wait(60)
        else:
            move_for(
                match_id, table.wait.seats[0], table.rules.legal(table.state, *table.wait.seats)[0]
            )
    match = seen_by(match_id, late)
    assert warnings == [False, False, True]
    assert (match["status"], match["mine"]["place"]) == ("playing", 3)
    move_for(match_id, 2, "leave")
    lefts = [seat["left"] for seat in seen_by(match_id, late)["seats"]]
    assert lefts == [None, "forfeited", "resigned"]


def test_the_place_told_on_going_out_is_the_final_one():
    match_id = started_match("stop-the-bus", new_members(5), options={"tokens": 1})
    table = play_out(match_id)
    told = {n: seat.state.place for n, seat in enumerate(table.seats) if seat.state.place}
    assert told == {seat: table.state.places[seat] for seat in told}
    assert len(told) >= 5 - len(table.state.shown_lowest) - 1


def test_the_winning_card_is_shown_only_once_the_match_is_over():
    options = {"deals": 1}
    match_id = started_match("bluffstopp", new_members(3), options=options)
    while (table := table_of(match_id)).status == "playing":
        assert match_payload(table, None)["view"]["winning_card"] is None
        if table.wait.kind == "hold":
            move_for(match_id, table.wait.seats[0], "allow")
        else:
            moves = table.rules.legal(table.state, table.state.turn)
            lay = next(move for move in moves if move.startswith("lay"))
            move_for(match_id, table.state.turn, lay)
    assert match_payload(table, None)["view"]["winning_card"] == lay.split()[1]
