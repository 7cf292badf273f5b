"""A player's nudge to the one whom a correspondence match waits for."""

from accounts.blocks import blocked_ids
from games.access.caller import Caller
from games.engine.change import Change
from games.engine.notices import queueing
from games.engine.saving import change_table
from games.engine.table import Table
from games.engine.table_actions import clock_of_another, may_nudge_from
from games.refusals import Refusal


def nudge(match_id: str, caller: Caller, seat: int) -> Table:
    """The answer is the same whether or not a notice is sent, so that it reveals no block."""

    def act(change: Change) -> None:
        table = change.table
        if change.now < may_nudge_from(table, caller.member_id, seat):
            raise Refusal("seat_away")
        by = table.seated(caller.member_id)
        if table.members[seat] not in blocked_ids(table.members[by]):
            queueing.nudged(change, seat, clock_of_another(table, by, seat), by)

    return change_table(match_id, act, caller)
