"""A member sets their standing orders."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from games.access.caller import Caller
from games.engine.change import Change
from games.engine.orders import remember_choices
from games.engine.reading import running_seats
from games.engine.saving import change_table
from games.engine.settling import settle
from games.engine.table import Table
from games.models import Pace, Status
from games.refusals import Refusal
from games.rules.standing_orders import next_ordered


def set_standing_orders(
    match_id: str, caller: Caller, choices: Mapping[str, Any], *, everywhere: bool = False
) -> Table:
    """Sets the caller's standing orders, and remembers them for later matches.

    `choices` may hold `ask` and any of the games' orders.
    `everywhere` sets them at the member's other correspondence tables too.
    """

    def act(change: Change) -> None:
        table = change.table
        seat = table.seated(caller.member_id)
        state = table.seats[seat].state
        before, state.orders = state.orders, state.orders.changed(choices)
        if state.orders == before:
            return
        change.touch()
        running = table.status == Status.PLAYING and table.by_correspondence
        if running and next_ordered(table.rules, table.state, {seat: state.orders}):
            settle(change)

    table = change_table(match_id, act, caller)
    assert caller.member_id is not None, "they have a seat"
    remember_choices(caller.member_id, choices)
    if everywhere:
        seats = running_seats(caller.member_id).filter(match__pace=Pace.CORRESPONDENCE)
        for other in seats.exclude(match=table.id).values_list("match", flat=True):
            with suppress(Refusal):  # They have left that table meanwhile.
                change_table(other, act, caller)
    return table
