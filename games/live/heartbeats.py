"""What a web process does over and over: show that it is alive, and find what it has missed."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from itertools import count

from accounts import presence
from games.engine.encoding import as_json
from games.engine.outages import beat
from games.engine.reading import revisions_of
from games.live.database import off_loop
from games.live.hub import hub
from games.live.room import Socket
from games.queries.payloads import milliseconds
from games.refusals import Refusal

PULSE_SECONDS = 1
HEARTBEAT_SECONDS = 5
# Sockets get their heartbeats a few at a time, or each round would hold up a move.
AT_A_TIME = 40
ROUNDS_BETWEEN_PRESENCE = 6

logger = logging.getLogger(__name__)


def start_web_process() -> None:
    """Call once, on the running loop."""
    hub.start()
    hub.spawn(_keep_pulse())
    hub.spawn(_keep_heartbeats())


async def _keep_pulse() -> None:
    while True:
        await _surviving(lambda: off_loop(beat, "web_at"))
        await asyncio.sleep(PULSE_SECONDS)


async def _keep_heartbeats() -> None:
    for number in count():
        sockets = sorted(hub.sockets, key=lambda socket: socket.match_id or "")
        groups = [sockets[at : at + AT_A_TIME] for at in range(0, len(sockets), AT_A_TIME)] or [[]]
        for group in groups:
            hub.spawn(_heartbeat(group, with_presence=number % ROUNDS_BETWEEN_PRESENCE == 0))
            await asyncio.sleep(HEARTBEAT_SECONDS / len(groups))


async def _heartbeat(sockets: list[Socket], *, with_presence: bool) -> None:
    await hub.close_signed_out(sockets)
    match_ids = list({socket.match_id for socket in sockets if socket.match_id})
    revisions = await off_loop(revisions_of, match_ids) if match_ids else {}
    for match_id, revision in revisions.items():
        if room := hub.rooms.get(match_id):
            await room.catch_up(revision)
    for socket in hub.sockets.intersection(sockets):
        revision = revisions.get(socket.match_id or "", 0)
        now = milliseconds(time.time())
        await socket.send(as_json({"type": "heartbeat", "revision": revision, "now": now}))
    members = {socket.caller.member_id for socket in sockets if socket.caller.member_id}
    if with_presence and members:
        await off_loop(presence.note_seen, *members)


async def _surviving(work: Callable[[], Awaitable[None]]) -> None:
    try:
        await work()
    except Refusal:
        pass  # The database is away, which the gap in the pulse will show.
    except Exception:
        logger.exception("The pulse could not be stored")
