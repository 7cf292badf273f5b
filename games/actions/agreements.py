"""What the players of a running match may do about its clocks and each other."""

from games.engine import notices
from games.engine.caller import Caller
from games.engine.change import Change
from games.engine.clocks import add_time
from games.engine.ending import cancel
from games.engine.notice_words import Kind
from games.engine.outages import time_lost
from games.engine.saving import change_table
from games.engine.settling import settle
from games.engine.table import Table
from games.engine.timing import Clock
from games.refusals import Refusal
from games.rules.notation import LEAVE
from games.wording.durations import DAY

SILENCE = 14 * DAY


def give_time(match_id: str, caller: Caller, seat: int) -> Table:
    """Adds a whole turn to another seat's clock."""

    def act(change: Change) -> None:
        table = change.table
        by = table.playing_seat(caller.member_id)
        clock = _clock_of_another(table, by, seat)
        if not clock.expires or table.running_wait().kind == "race":
            raise Refusal("no_clock")
        if clock.due - change.now > table.turn_seconds:
            raise Refusal("enough_time")
        add_time(change, clock, table.turn_seconds)
        change.happen("time_given", seat=seat, by=by, seconds=table.turn_seconds)

    return change_table(match_id, act, caller)


def remove_silent_seat(match_id: str, caller: Caller, seat: int) -> Table:
    """A player who is out may do it too: all the others may be silent, or bots."""

    def act(change: Change) -> None:
        table = change.table
        by = table.seated(caller.member_id)
        table.running_wait()
        clock = _clock_of_another(table, by, seat)
        since = clock.running_since
        if clock.expires or change.now - since - time_lost(since, change.now) < SILENCE:
            raise Refusal("not_silent")
        change.happen("removed", seat=seat, by=by)
        change.move(seat, LEAVE, missed=True)
        notices.tell(change, table.members[seat], Kind.TURN_MISSED, forfeited=True, removed=True)
        settle(change)

    return change_table(match_id, act, caller)


def offer_to_cancel(match_id: str, caller: Caller, *, offered: bool) -> Table:
    """The match is cancelled once every member still in play has offered."""

    def act(change: Change) -> None:
        table = change.table
        seat = table.playing_seat(caller.member_id)
        if table.seats[seat].state.wants_cancel != offered:
            table.seats[seat].state.wants_cancel = offered
            change.happen("cancel_offered" if offered else "cancel_withdrawn", seat=seat)
        if table.agreed_to_cancel:
            cancel(change, "agreed")

    return change_table(match_id, act, caller)


def _clock_of_another(table: Table, own: int, seat: int) -> Clock:
    clock = table.timing.clock_of(seat)
    if clock is None or seat == own:
        raise Refusal("no_clock")
    return clock
