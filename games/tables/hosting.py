"""Stepping away from a friendly match: pausing it, and handing a seat to the stand-in."""

from games.access.caller import Caller
from games.engine.change import Change
from games.engine.saving import change_table
from games.engine.settling import settle
from games.engine.table import Table
from games.engine.table_actions import (
    check_resume,
    friendly_seat,
    may_call_stand_in_from,
    pause_length,
)
from games.engine.time import stand_ins
from games.engine.time.pauses import end_pause, start_pause
from games.refusals import Refusal


def pause(match_id: str, caller: Caller) -> Table:
    def act(change: Change) -> None:
        seconds = pause_length(change.table, caller.member_id)
        start_pause(change, seconds)
        change.happen("paused", by=change.table.seated(caller.member_id), seconds=round(seconds))

    return change_table(match_id, act, caller)


def resume(match_id: str, caller: Caller) -> Table:
    def act(change: Change) -> None:
        check_resume(change.table, caller.member_id)
        _resume(change, change.table.seated(caller.member_id))

    return change_table(match_id, act, caller)


def hand_over(match_id: str, caller: Caller) -> Table:
    """Gives the caller's seat to the stand-in. A race has none, and waits instead."""

    def act(change: Change) -> None:
        table = change.table
        seat = friendly_seat(table, caller.member_id)
        if not table.rules.has_turns:
            stand_ins.wait_for_return(change)
        elif not table.seats[seat].state.stand_in:
            stand_ins.call_stand_in(change, seat, by=seat)
            settle(change)

    return change_table(match_id, act, caller)


def take_back(match_id: str, caller: Caller) -> Table:
    def act(change: Change) -> None:
        table = change.table
        seat = friendly_seat(table, caller.member_id)
        if table.is_waiting_race:
            _resume(change, seat)
        elif table.seats[seat].state.stand_in:
            stand_ins.take_seat_back(change, seat)
            settle(change)

    return change_table(match_id, act, caller)


def move_now(match_id: str, caller: Caller, seat: int) -> Table:
    """Calls the stand-in for another seat, which keeps the table waiting."""

    def act(change: Change) -> None:
        table = change.table
        if change.now < may_call_stand_in_from(table, caller.member_id, seat, change.now):
            raise Refusal("not_absent")
        stand_ins.call_stand_in(change, seat, by=table.seated(caller.member_id))
        table.seats[seat].is_absent = False
        settle(change)

    return change_table(match_id, act, caller)


def _resume(change: Change, by: int) -> None:
    if change.table.timing.waiting:
        change.happen("resumed", by=by)
        settle(change)
    else:
        end_pause(change, by=by)
