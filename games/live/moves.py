"""A socket's move. Most are made on the event loop, from the table that the room has in memory."""

import asyncio
import time
from contextlib import suppress

from games.access.caller import Caller
from games.engine import saving
from games.engine.change import Change
from games.engine.table import Table
from games.engine.time.levelling import delay_of
from games.live.hub import hub
from games.live.messages import MoveMessage
from games.live.room import Messages, Room
from games.refusals import Refusal
from games.socket_database import off_loop, on_loop
from games.tables.play import make_move, making_move, needs_no_query


async def wait_for_slower_line(
    room: Room, caller: Caller, arrived: float, round_trip: float
) -> None:
    """The delay counts from the move's arrival, so those of a run of cards do not add up."""
    if room.table and (delay := delay_of(room.table, caller.member_id, round_trip)):
        await asyncio.sleep(arrived + delay - time.monotonic())


async def play(room: Room, caller: Caller, sent: MoveMessage, round_trip: float = 0) -> Table:
    """Makes a move, and returns once it is committed. Raises Refusal.

    If the fast path fails, the move is retried from a fresh read. Its key makes that idempotent.
    """
    change = _as_plain_change(room.table, caller, sent, round_trip) if room.table else None
    if change and await _save_and_tell(room, change, saving.staged(change, caller, sent.key)):
        return change.table
    return await off_loop(
        make_move, room.match_id, caller, sent.move, sent.step, sent.key, round_trip
    )


def _as_plain_change(
    known: Table, caller: Caller, sent: MoveMessage, round_trip: float
) -> Change | None:
    """The move's change, or None if it needs queries or is refused, as `known` may be stale."""
    if not needs_no_query(known, caller):
        return None
    change = Change(known.copy())
    with suppress(Refusal):
        refusal = making_move(caller, sent.move, sent.step, sent.key, round_trip)(change)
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
