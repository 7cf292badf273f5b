"""Who waits in a race, and for how long. Real sockets are in live/test_slow_lines.py."""

import asyncio
import time

import pytest
from pytest import approx

from games.access.caller import Caller
from games.catalog import CATALOG
from games.catalog.contest import Ending
from games.deals import attempts
from games.engine.time import deadlines
from games.engine.time.levelling import CAP, delay_of
from games.live.moves import wait_for_slower_line
from games.live.room import Room
from games.models import Attempt, Move
from games.tables.play import make_move
from tests.support.matches import new_member, new_members, started_match, table_of
from tests.support.shared_deals import fixed_deal


def step(table, lines):
    """The next move. A member's goes first, over their seat's line."""
    for seat in table.wait.seats:
        if seat in table.members:
            move = table.rules.legal(table.state, seat)[0]
            caller = Caller(table.members[seat])
            return make_move(table.id, caller, move, table.step, round_trip=lines[seat])
    return deadlines.hurry(table.id)


def race(members, *lines):
    """A race in which seat 0 has a card that fits."""
    table = table_of(started_match("stress", members, seed="lines"))
    while not (table.wait.kind == "race" and 0 in table.wait.seats):
        table = step(table, lines)
    return table


@pytest.mark.parametrize(
    ("lines", "delays"),
    [
        ((0.02, 0.18), [0.16, 0]),
        ((0.45, 0.3), [0, 0.15]),
        ((0.3, 0.3), [0, 0]),
        ((0.03, 0.045), [0, 0]),
        ((0.01, 2.5), [CAP, 0]),
    ],
)
def test_the_quicker_line_waits_for_the_difference_up_to_the_cap(db, lines, delays):
    table = race(new_members(2), *lines)
    assert [delay_of(table, table.members[seat], lines[seat]) for seat in (0, 1)] == approx(delays)


def test_a_seat_that_changes_to_a_quick_line_keeps_no_allowance(db):
    table = race(new_members(2), 0.18, 0.1)
    assert delay_of(table, table.members[0], 0.01) == approx(0.09)
    table = step(table, [0.01, 0.1])
    assert delay_of(table, table.members[1], 0.01) == 0


def test_nobody_waits_to_get_ready_or_in_a_game_of_turns(db):
    for game in ("stress", "stop-the-bus"):
        table = step(table_of(started_match(game, new_members(2))), [0.15, 0.15])
        assert [delay_of(table, member, 0) for member in table.members.values()] == [0, 0]


@pytest.mark.parametrize(("other_line", "waits"), [(0.15, [0.15]), (0.005, [])])
def test_a_move_by_http_waits_as_the_quickest_line_would(call, monkeypatch, other_line, waits):
    members, slept = new_members(2), []
    table = race(members, 0.15, other_line)
    monkeypatch.setattr(time, "sleep", lambda seconds: slept.append((seconds, made.count())))
    made = Move.objects.filter(key="k")
    body = {"move": table.rules.legal(table.state, 0)[0], "step": table.step, "key": "k"}
    for _ in range(2):
        assert call(members[0], "POST", f"/matches/{table.id}/moves", body)[0] == 200
    assert (slept, made.count()) == ([(seconds, 0) for seconds in waits], 1)
    assert table_of(table.id).seats[0].state.round_trip == 0


def test_the_delays_of_a_run_of_cards_do_not_add_up(db, monkeypatch):
    table, slept = race(new_members(2), 0, 0.16), []

    async def sleep(seconds):
        slept.append(seconds)

    room = Room(table.id)
    room.table = table
    monkeypatch.setattr(asyncio, "sleep", sleep)
    asyncio.run(wait_for_slower_line(room, Caller(table.members[0]), time.monotonic() - 0.15, 0))
    assert slept[0] <= 0.01


def test_a_bot_waits_for_a_slow_line_only_when_the_member_can_play_too(clock):
    deal = fixed_deal("stress")

    def pauses(line):
        table, found = attempts.begin(deal, new_member()), {}
        while wait := table.wait:
            if wait.kind == "race" and table.timing.bots:
                found.setdefault(table.timing.plays, (0 in wait.seats, table.timing.bots[1]))
            table = deadlines.hurry(table.id) if table.timing.bots else step(table, [line])
        return found.values()

    added = {
        (contested, round(slow - quick, 3))
        for (contested, quick), (_, slow) in zip(pauses(0), pauses(0.9), strict=True)
    }
    assert added == {(True, CAP), (False, 0)}


def test_a_try_is_allowed_its_round_trips_up_to_the_cap(clock):
    deal = fixed_deal("stress")

    def seconds(line):
        table = attempts.begin(deal, member := new_member())
        while table.wait:
            clock.skip(1)
            table = step(table, [line])
        return Attempt.objects.get(member=member).figures["seconds"]

    near, far, faked = seconds(0), seconds(CAP / 2), seconds(5)
    assert 5 * CAP < near - faked < 26 * CAP
    assert near - faked == approx(2 * (near - far))


def test_only_the_cards_that_waited_for_the_line_are_allowed_for():
    class Out:
        work, draw = [[None]], [()]

    def play(seat, card, on, refill):
        return {"code": "play", "seat": seat, "card": card, "on": on, "refill": refill}

    events = [
        {"code": "turn", "cards": ["5H", "KS"]},
        play(0, "6H", "5H", "2C"),  # On a turned card: allowed for.
        play(0, "7H", "6H", "8D"),
        play(0, "8D", "7H", "3C"),  # The refill: allowed for.
        play(1, "QS", "KS", "4C"),
        play(0, "9D", "8D", None),
        play(1, "TD", "9D", "4D"),
        play(0, "JD", "TD", None),  # On the bot's card: allowed for.
    ]
    assert CATALOG["stress"].contest.figures(Ending(Out, 0, [], events, 10, 0.1))["seconds"] == 9.7
