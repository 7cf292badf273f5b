"""A socket's move. Most are made on the event loop, from the table that the room has in memory."""

import asyncio
from contextlib import suppress

from django.core.exceptions import SynchronousOnlyOperation

from games.actions.play import make_move, making_move
from games.engine import saving
from games.engine.caller import Caller
from games.engine.change import Change
from games.engine.table import Table
from games.live.database import off_loop, on_loop
from games.live.hub import hub
from games.live.messages import MoveMessage
from games.live.room import Messages, Room
from games.refusals import Refusal


async def play(room: Room, caller: Caller, sent: MoveMessage) -> Table:
    """Returns once the move is committed. Raises Refusal.

    If anything is in the way, the move starts again from a read. Its key keeps it from being
    made twice.
    """
    change = _as_plain_change(room.table, caller, sent) if room.table else None
    if change and await _save_and_tell(room, change, saving.staged(change, caller, sent.key)):
        return change.table
    return await off_loop(make_move, room.match_id, caller, sent.move, sent.step, sent.key)


def _as_plain_change(known: Table, caller: Caller, sent: MoveMessage) -> Change | None:
    """None if it needs further queries, or is refused, as `known` may be out of date."""
    change = Change(known.copy())
    with suppress(Refusal, SynchronousOnlyOperation):
        refusal = making_move(caller, sent.move, sent.step, sent.key)(change)
        if refusal is None and change.is_plain:
            return change
    return None


async def _save_and_tell(room: Room, change: Change, values: dict[str, str]) -> bool:
    messages = Messages(change.as_update())
    asyncio.get_running_loop().call_soon(messages.write_for_players)  # While PostgreSQL commits.
    if not await on_loop.attempt(saving.WRITE, values):
        return False
    await room.show_players(messages)
    saving.announce(change)
    if saving.needs_prompt(change):
        hub.spawn(off_loop(saving.send_prompt, change.table))
    return True
