"""What a player may do at a table besides moving. The actions and their list use the same checks.

Each check raises Refusal if the action is not allowed, and makes no query.
"""

from contextlib import suppress
from typing import NamedTuple

from games.engine.table import SILENCE, Table
from games.engine.time.attendance import keeping_others_waiting
from games.engine.time.timing import Clock
from games.models import Status
from games.refusals import Refusal

LONGEST_PAUSE = 10 * 60
ALL_PAUSES = 30 * 60


class TableAction(NamedTuple):
    name: str
    seat: int | None = None
    """The seat that the action targets."""
    allowed_from: float | None = None


def may_give_time_from(table: Table, member_id: int | None, seat: int) -> float:
    """The time from which the seat may be given time: when at most a whole turn is left."""
    clock = clock_of_another(table, table.playing_seat(member_id), seat)
    check_not_paused(table)
    if not clock.expires or table.running_wait().kind == "race":
        raise Refusal("no_clock")
    return clock.due - table.turn_seconds


def may_nudge_from(table: Table, member_id: int | None, seat: int) -> float:
    """The time from which the seat may be nudged: at once, unless its member is away."""
    by = table.seated(member_id)
    table.running_wait()
    if not table.by_correspondence:
        raise Refusal("no_nudge")
    return clock_of_another(table, by, seat).resumes or 0


def may_remove_from(table: Table, member_id: int | None, seat: int, now: float) -> float:
    """The time from which a long-silent seat at a remind-only table may be removed.

    At a friendly table the stand-in takes it.
    A player who is out may ask too, because all the others may be silent or be bots.
    """
    by = table.seated(member_id)
    table.running_wait()
    clock = clock_of_another(table, by, seat)
    if seat not in table.silent_since(now):
        raise Refusal("not_silent")
    # Quiet hours can delay the announced deadline beyond the end of SILENCE.
    return max(clock.due, clock.running_since + SILENCE + table.seats[seat].silence_excused)


def check_not_paused(table: Table) -> None:
    if table.paused_until:
        raise Refusal("paused")


def pause_length(table: Table, member_id: int | None) -> float:
    """How long a pause would last, unless a player ends it sooner."""
    _check_may_pause(table, member_id)
    if table.timing.paused_until or table.timing.waiting:
        raise Refusal("paused")
    left = ALL_PAUSES - table.timing.pause_used
    if left < 1:
        raise Refusal("no_pause_left", minutes=ALL_PAUSES // 60)
    return min(LONGEST_PAUSE, left)


def check_resume(table: Table, member_id: int | None) -> None:
    _check_may_pause(table, member_id)
    if not table.paused_until:
        raise Refusal("not_paused")


def _check_may_pause(table: Table, member_id: int | None) -> None:
    """A player who is knocked out is still at the table. One who has left it is not."""
    seat = table.seated(member_id)
    table.running_wait()
    if not table.is_friendly_live:
        raise Refusal("not_friendly")
    if table.seats[seat].state.left and member_id != table.host_id:
        raise Refusal("not_in_play")


def friendly_seat(table: Table, member_id: int | None) -> int:
    """The member's seat, if they may hand it to the stand-in and take it back."""
    seat = table.playing_seat(member_id)
    if not table.is_friendly:
        raise Refusal("no_stand_in")
    return seat


def may_call_stand_in_from(table: Table, member_id: int | None, seat: int, now: float) -> float:
    """The time from which the stand-in may be called for another seat.

    Where there is a clock, a player who is connected has all the time that it shows.
    """
    by = table.seated(member_id)
    table.running_wait()
    if not (table.is_hosted or table.has_no_clock):
        raise Refusal("not_friendly" if table.host_id else "not_host")
    if member_id != table.host_id and not _acts_for_host(table, by, seat):
        raise Refusal("not_host")
    check_not_paused(table)
    if seat != by and seat in keeping_others_waiting(table, now) and table.seats[seat].is_absent:
        return now
    clock = table.timing.clock_of(seat)
    if clock is None or seat == by or not table.has_no_clock:
        raise Refusal("not_absent")
    return clock.due


def _acts_for_host(table: Table, by: int, seat: int) -> bool:
    """With no clock, nothing else would get a table going again once its host has gone."""
    in_play = table.rules.in_play(table.state)
    if not table.has_no_clock or by not in in_play:
        return False
    host = table.seat_of(table.host_id)
    return host == seat or host not in in_play or host not in table.own_players


def check_hint(table: Table, member_id: int | None) -> None:
    seat = table.playing_seat(member_id)
    if table.shared_deal_id:
        raise Refusal("no_hints_here")
    # A match with no host belongs to a tournament, where a bot only fills a seat.
    if not (table.seats[seat].state.hints or (table.practice and table.host_id)):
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
    others = [seat for seat in table.seats if seat.member_id not in (None, member_id)]
    if others and not any(seat.is_active for seat in others):
        raise Refusal("nobody_left")


def actions_of(table: Table, own: int, now: float) -> list[TableAction]:
    """The actions that the seat may take now, or from a time that is already known.

    This runs for every seat at every move, so a check that is sure to refuse is not tried.
    """
    member_id, listed = table.seats[own].member_id, []
    calls = table.has_no_clock or (table.is_hosted and member_id == table.host_id)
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
        if table.by_correspondence:
            with suppress(Refusal):
                listed.append(TableAction("nudge", seat, may_nudge_from(table, member_id, seat)))
        if calls:
            with suppress(Refusal):
                start = may_call_stand_in_from(table, member_id, seat, now)
                listed.append(TableAction("move_now", seat, start))
    cancel = "withdraw_cancel" if table.seats[own].state.wants_cancel else "offer_cancel"
    stand_in = "take_seat_back" if table.seats[own].state.stand_in else "stand_in"
    for name, is_possible, check in (
        (cancel, True, Table.playing_seat),
        ("pause", table.is_friendly_live, pause_length),
        ("resume", table.paused_until, check_resume),
        (stand_in, table.is_friendly and table.rules.has_turns, friendly_seat),
        ("hint", table.practice or table.seats[own].state.hints, check_hint),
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
