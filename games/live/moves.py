"""A socket's move. Most are made on the event loop, from the table that the room has in memory."""

from contextlib import suppress

from django.core.exceptions import SynchronousOnlyOperation

from games.actions.play import make_move, making_move
from games.engine import saving
from games.engine.caller import Caller
from games.engine.change import Change
from games.engine.table import Table
from games.live.database import LoopConnections, off_loop
from games.live.hub import hub
from games.live.messages import MoveMessage
from games.live.room import Room
from games.refusals import Refusal

_connections = LoopConnections()


async def play(room: Room, caller: Caller, sent: MoveMessage) -> Table:
    """Returns once the move is committed. Raises Refusal."""
    change = await _saved_on_loop(room.table, caller, sent) if room.table else None
    if change is None:
        return await off_loop(make_move, room.match_id, caller, sent.move, sent.step, sent.key)
    await room.show_players(change.as_update())
    saving.announce(change)
    if saving.needs_prompt(change):
        hub.spawn(off_loop(saving.send_prompt, change.table))
    return change.table


async def _saved_on_loop(known: Table, caller: Caller, sent: MoveMessage) -> Change | None:
    """None if the move must start again from a read. Its key keeps it from being made twice.

    That is so if it is refused, as `known` may be out of date, or if it needs further queries.
    """
    change = Change(known.copy())
    with suppress(Refusal, SynchronousOnlyOperation):
        refusal = making_move(caller, sent.move, sent.step, sent.key)(change)
        if refusal is None and change.is_plain:
            values = saving.staged(change, caller, sent.key)
            return change if await _connections.gives_a_row(saving.WRITE, values) else None
    return None
