"""What a player may do at a table besides moving. The actions and their list use the same checks.

Each check raises Refusal if the action is not allowed, and makes no query.
"""

from contextlib import suppress
from typing import NamedTuple

from games.engine.attendance import keeping_others_waiting
from games.engine.table import SILENCE, Table
from games.engine.timing import Clock
from games.models import Status
from games.refusals import Refusal

LONGEST_PAUSE = 10 * 60
ALL_PAUSES = 30 * 60


class TableAction(NamedTuple):
    name: str
    seat: int | None = None
    """The seat that it is done to."""
    allowed_from: float | None = None


def may_give_time_from(table: Table, member_id: int | None, seat: int) -> float:
    """When no more than a whole turn is left on the seat's clock."""
    clock = clock_of_another(table, table.playing_seat(member_id), seat)
    check_not_paused(table)
    if not clock.expires or table.running_wait().kind == "race":
        raise Refusal("no_clock")
    return clock.due - table.turn_seconds


def may_remove_from(table: Table, member_id: int | None, seat: int, now: float) -> float:
    """Removes a seat that has not moved for a long time at a remind-only table.

    A player who is out may ask too, because all the others may be silent or be bots.
    """
    by = table.seated(member_id)
    table.running_wait()
    clock = clock_of_another(table, by, seat)
    if seat not in table.silent_since(now):
        raise Refusal("not_silent")
    # Quiet hours can put the deadline that the player was told after the silence.
    return max(clock.due, clock.running_since + SILENCE + table.seats[seat].silence_excused)


def check_not_paused(table: Table) -> None:
    if table.timing.paused_until:
        raise Refusal("paused")


def pause_length(table: Table, member_id: int | None) -> float:
    """How long a pause would last, unless the host ends it sooner."""
    _check_host(table, member_id)
    check_not_paused(table)
    left = ALL_PAUSES - table.timing.pause_used
    if left < 1:
        raise Refusal("no_pause_left", minutes=ALL_PAUSES // 60)
    return min(LONGEST_PAUSE, left)


def check_resume(table: Table, member_id: int | None) -> None:
    _check_host(table, member_id)
    if not table.timing.paused_until:
        raise Refusal("not_paused")


def check_move_now(table: Table, member_id: int | None, seat: int, now: float) -> None:
    _check_host(table, member_id)
    check_not_paused(table)
    if seat not in keeping_others_waiting(table, now) or not table.seats[seat].is_absent:
        raise Refusal("not_absent")


def _check_host(table: Table, member_id: int | None) -> None:
    table.seated(member_id)
    table.running_wait()
    if not table.is_hosted:
        raise Refusal("not_friendly")
    if member_id != table.host_id:
        raise Refusal("not_host")


def check_hint(table: Table, member_id: int | None) -> None:
    seat = table.playing_seat(member_id)
    if table.shared_deal_id:
        raise Refusal("no_hints_here")
    # A match with no host belongs to a tournament, where a bot only fills a seat.
    if not table.practice or table.host_id is None:
        raise Refusal("no_coach")
    check_not_paused(table)
    if seat not in table.running_wait().seats:
        raise Refusal("no_hint")


def check_rematch(table: Table, member_id: int | None) -> None:
    table.seated(member_id)
    if table.status not in (Status.FINISHED, Status.CANCELLED) or table.state is None:
        raise Refusal("not_finished")
    if table.tried_from:
        raise Refusal("tried_again")


def actions_of(table: Table, own: int, now: float) -> list[TableAction]:
    """Those that the seat may take now, or from a time that is already known.

    This runs for every seat at every move, so a check that is sure to refuse is not tried.
    """
    member_id, listed = table.seats[own].member_id, []
    hosts = member_id == table.host_id and table.is_hosted
    for clock in table.timing.clocks:
        if (seat := clock.seat) is None or seat == own:
            continue
        with suppress(Refusal):
            if clock.expires:
                listed.append(
                    TableAction("give_time", seat, may_give_time_from(table, member_id, seat))
                )
            else:
                listed.append(
                    TableAction("remove", seat, may_remove_from(table, member_id, seat, now))
                )
        if hosts:
            with suppress(Refusal):
                check_move_now(table, member_id, seat, now)
                listed.append(TableAction("move_now", seat))
    cancel = "withdraw_cancel" if table.seats[own].state.wants_cancel else "offer_cancel"
    for name, is_possible, check in (
        (cancel, True, Table.playing_seat),
        ("pause", hosts, pause_length),
        ("resume", hosts, check_resume),
        ("hint", table.practice, check_hint),
        ("rematch", table.status != Status.PLAYING, check_rematch),
    ):
        if is_possible:
            with suppress(Refusal):
                check(table, member_id)
                listed.append(TableAction(name))
    return listed


def clock_of_another(table: Table, own: int, seat: int) -> Clock:
    clock = table.timing.clock_of(seat)
    if clock is None or seat == own:
        raise Refusal("no_clock")
    return clock
