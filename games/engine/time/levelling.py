"""Levels a race between lines of different speed: the seat on the quicker line waits.

A seat's round trip is stored by its own moves, so every process has it without a further write.
"""

from games.engine.table import Table
from games.rules.contract import Wait

# The most that a slow line is allowed, in seconds, and so the most that faking one can gain.
CAP = 0.2
# A smaller difference is within the error of measuring.
LEAST = 0.02


def delay_of(table: Table, member_id: int | None, round_trip: float) -> float:
    """How long a member's move waits, when it came over a line with this round trip."""
    if table.rules.has_turns or (seat := table.seat_of(member_id)) is None:
        return 0
    if (wait := table.wait) is None or wait.kind == "ready":
        return 0
    others = (each.state.round_trip for n, each in enumerate(table.seats) if n != seat)
    return _allowance(max(others) - round_trip)


def bots_delay(table: Table, wait: Wait) -> float:
    """What a bot adds to its pause. It keeps nobody waiting who has no card to race it with."""
    if wait.kind != "race":
        return 0
    return _allowance(max(table.seats[seat].state.round_trip for seat in wait.seats))


def note_round_trip(table: Table, seat: int, round_trip: float) -> None:
    """Stores the round trip of the line that a seat's move came over."""
    if not table.rules.has_turns:
        state = table.seats[seat].state
        state.round_trip = round(round_trip, 3)
        state.allowances = round(state.allowances + min(round_trip, CAP), 3)


def _allowance(difference: float) -> float:
    return min(difference, CAP) if difference >= LEAST else 0
