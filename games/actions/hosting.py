"""What the host of a friendly live match may do: pause it, and move for somebody who is absent."""

from games.engine.caller import Caller
from games.engine.change import Change
from games.engine.clocks import chance
from games.engine.pauses import end_pause, start_pause
from games.engine.saving import change_table
from games.engine.settling import settle
from games.engine.table import Table
from games.engine.table_actions import check_move_now, check_resume, pause_length


def pause(match_id: str, caller: Caller) -> Table:
    def act(change: Change) -> None:
        seconds = pause_length(change.table, caller.member_id)
        start_pause(change, seconds)
        change.happen("paused", by=change.table.seated(caller.member_id), seconds=round(seconds))

    return change_table(match_id, act, caller)


def resume(match_id: str, caller: Caller) -> Table:
    def act(change: Change) -> None:
        check_resume(change.table, caller.member_id)
        end_pause(change, by=change.table.seated(caller.member_id))

    return change_table(match_id, act, caller)


def move_now(match_id: str, caller: Caller, seat: int) -> Table:
    """Makes the seat's missed move. It brings no forfeit nearer, or a host could eject a player."""

    def act(change: Change) -> None:
        table = change.table
        check_move_now(table, caller.member_id, seat, change.now)
        change.move(seat, table.rules.missed_move(table.state, seat, chance), missed=True)
        change.happen("moved_for", seat=seat, by=table.seated(caller.member_id))
        table.seats[seat].is_absent = False
        settle(change)

    return change_table(match_id, act, caller)
