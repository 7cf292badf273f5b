"""Follows the seats' standing orders, and remembers a member's from match to match."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction

from games.engine.change import Change
from games.engine.table import Table
from games.models import Pace, RememberedOrders
from games.rules.contract import Wait
from games.rules.standing_orders import Orders, let_go, next_ordered


def make_ordered_move(change: Change, wait: Wait) -> bool:
    """Makes the move that an awaited seat has ordered, and returns whether there was one."""
    table = change.table
    found = next_ordered(table.rules, table.state, _orders(table))
    if found is None:
        return False
    seat, move = found
    change.move(seat, move, ordered=True)
    state = table.seats[seat].state
    state.queued = None
    if wait.has_turn(seat):
        state.missed = 0
    return True


def allow_for_those_not_asked(change: Change, hold: Wait) -> None:
    table = change.table
    away = [seat for seat in table.own_players if table.seats[seat].is_away(change.now)]
    for seat in let_go(hold, _orders(table), away):
        change.move(seat, table.rules.waive_move, ordered=True)


def bring_orders(change: Change, member_id: int) -> None:
    """Gives a member's new seat the standing orders that they last chose."""
    table = change.table
    if table.pace == Pace.CORRESPONDENCE:
        orders = Orders().changed(remembered_choices(member_id))
        table.seats[table.seated(member_id)].state.orders = orders


def remembered_choices(member_id: int) -> dict[str, Any]:
    stored = RememberedOrders.objects.filter(member=member_id).values_list("choices", flat=True)
    return stored.first() or {}


@transaction.atomic
def remember_choices(member_id: int, choices: Mapping[str, Any]) -> None:
    kept, _ = RememberedOrders.objects.select_for_update().get_or_create(member_id=member_id)
    kept.choices |= choices
    kept.save()


def _orders(table: Table) -> dict[int, Orders]:
    return {seat: table.seats[seat].state.orders for seat in table.own_players}
