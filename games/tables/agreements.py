"""Giving more time, removing a silent seat, and agreeing to cancel a running match."""

from games.access.caller import Caller
from games.engine.cancel_offers import end_offer, make_offer
from games.engine.change import Change
from games.engine.ending import cancel
from games.engine.notices import queueing
from games.engine.notices.words import TableNotice
from games.engine.saving import change_table
from games.engine.settling import settle
from games.engine.table import Table
from games.engine.table_actions import clock_of_another, may_give_time_from, may_remove_from
from games.engine.time.clocks import add_time
from games.engine.time.stand_ins import call_stand_in
from games.refusals import Refusal
from games.rules.notation import LEAVE


def give_time(match_id: str, caller: Caller, seat: int) -> Table:
    """Adds a whole turn to another seat's clock."""

    def act(change: Change) -> None:
        table = change.table
        if change.now < may_give_time_from(table, caller.member_id, seat):
            raise Refusal("enough_time")
        by = table.seated(caller.member_id)
        clock = clock_of_another(table, by, seat)
        add_time(change, clock, table.turn_seconds)
        change.happen("time_given", seat=seat, by=by, seconds=table.turn_seconds)

    return change_table(match_id, act, caller)


def remove_silent_seat(match_id: str, caller: Caller, seat: int) -> Table:
    """Forfeits the seat at a rated table, and gives it to the stand-in at a friendly one."""

    def act(change: Change) -> None:
        table = change.table
        if change.now < may_remove_from(table, caller.member_id, seat, change.now):
            raise Refusal("not_silent")
        by = table.seated(caller.member_id)
        if table.is_friendly:
            call_stand_in(change, seat, by=by)
        else:
            change.happen("removed", seat=seat, by=by)
            table.seats[seat].state.left = "forfeited"
            change.move(seat, LEAVE, missed=True)
        queueing.tell(
            change,
            table.members[seat],
            TableNotice.TURN_MISSED,
            forfeited=not table.is_friendly,
            stand_in=table.is_friendly,
            removed=True,
        )
        settle(change)

    return change_table(match_id, act, caller)


def offer_to_cancel(match_id: str, caller: Caller, *, offered: bool) -> Table:
    """The match is cancelled once every member still in play has offered."""

    def act(change: Change) -> None:
        table = change.table
        seat = table.playing_seat(caller.member_id)
        if offered:
            make_offer(change, seat)
        else:
            end_offer(change, seat, lapsed=False)
        if table.agreed_to_cancel:
            cancel(change, "agreed")

    return change_table(match_id, act, caller)
