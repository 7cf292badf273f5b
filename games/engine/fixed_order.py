"""The order of a try at a shared deal, in which a member's speed decides nothing.

A hold has no clock and asks the member first. The bots answer after that, in an order that comes
from the seed, and the member's own turn comes last. A race is about speed, and is left alone.
"""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from games.engine.change import Change
from games.engine.table import Table
from games.rules.contract import Game, Refused, Wait
from games.rules.notation import LEAVE
from games.rules.replay import Moment


def has_fixed_order(table: Table) -> bool:
    return table.shared_deal_id is not None and table.rules.has_turns


def asked_now(table: Table, wait: Wait) -> list[int]:
    """The awaited seats that may answer already."""
    members = [seat for seat in wait.seats if seat in table.members]
    return members if members and has_fixed_order(table) else list(wait.seats)


def too_late(table: Table, seat: int) -> frozenset[str]:
    """The moves that the rules allow out of turn, and that would race with a bot's."""
    if has_fixed_order(table) and seat not in table.running_wait().seats:
        return table.rules.blind_moves - {table.rules.waive_move}
    return frozenset()


def put_off(change: Change, seat: int, move: str, key: str) -> bool:
    """Queues a turn that is taken during a hold, and returns whether it did. Raises Refused."""
    table, rules, wait = change.table, change.table.rules, change.table.running_wait()
    if not has_fixed_order(table) or wait.kind != "hold" or move in {LEAVE, *rules.blind_moves}:
        return False
    rules.apply(table.state, seat, move, tuple)
    state = table.seats[seat].state
    state.queued, state.queued_since, state.queued_key = move, wait.since, key
    change.touch()
    if seat in wait.seats:
        change.move(seat, rules.waive_move)
    return True


def check_in_order(table: Table, seat: int, move: str) -> None:
    if move in too_late(table, seat) and move in table.rules.legal(table.state, seat):
        raise Refused("answered_already")


def fits_fixed_order(rules: Game[Any], played: Iterable[Moment], seat: int) -> bool:
    """Whether a member's choices in an ordinary match meet the same answers in the fixed order."""
    if not rules.has_turns:
        return True
    just_laid = False
    for before, after in pairwise(played):
        wait = rules.wait(before.state)
        others_awaited = wait.kind == "hold" and any(other != seat for other in wait.seats)
        if after.move in rules.table_moves and others_awaited:
            return False
        if after.seat == seat and after.move not in rules.blind_moves and others_awaited:
            return False
        is_late = after.seat == seat and not wait.has_turn(seat) and seat not in wait.seats
        if is_late and not just_laid:
            return False
        if after.seat is not None and after.move != rules.waive_move:
            # A late answer equals one in the hold, if nobody has played since another's card.
            just_laid = after.seat != seat and wait.kind == "turn" and " " in (after.move or "")
    return True
