"""A web process's periodic jobs: recording that it is running, and finding missed changes."""

import asyncio
import logging
import secrets
import time
from itertools import count

from accounts import presence
from games.engine.encoding import as_json
from games.engine.payloads import milliseconds
from games.engine.time.attendance import note_present
from games.engine.time.outages import PULSE_SECONDS, beat, until_next_pulse
from games.live.hub import hub
from games.live.room import Room, Socket
from games.refusals import Refusal
from games.socket_database import off_loop

STALL_SECONDS = 0.2
HEARTBEAT_SECONDS = 5
# Sockets get their heartbeats a few at a time, or each round would hold up a move.
AT_A_TIME = 40
ROUNDS_BETWEEN_PRESENCE = 6

_THIS_PROCESS = secrets.token_hex(6)

logger = logging.getLogger(__name__)


def start_web_process() -> None:
    """Starts the hub and the periodic jobs. Call it once, on the running loop."""
    hub.start()
    hub.spawn(_keep_pulse())
    hub.spawn(_keep_heartbeats())


async def _keep_pulse() -> None:
    starting = True
    while True:
        pause = PULSE_SECONDS
        try:
            pause = await off_loop(_pulse, starting)
            starting = False
        except Refusal:
            pass  # The database is unreachable. The gap in the pulse records that.
        except Exception:
            logger.exception("The pulse could not be stored")
        wake_at = time.monotonic() + pause
        await asyncio.sleep(pause)
        if time.monotonic() > wake_at + STALL_SECONDS:
            # Moves that came during the stall go first, or a hold could end ahead of them.
            await asyncio.sleep(STALL_SECONDS)


def _pulse(starting: bool) -> float:
    beat("web_at", starting=starting, process=_THIS_PROCESS)
    return until_next_pulse()


async def _keep_heartbeats() -> None:
    for number in count():
        sockets = sorted(hub.sockets, key=lambda socket: socket.match_id or "")
        groups = [sockets[at : at + AT_A_TIME] for at in range(0, len(sockets), AT_A_TIME)] or [[]]
        for place, group in enumerate(groups, number):
            hub.spawn(_heartbeat(group, with_presence=place % ROUNDS_BETWEEN_PRESENCE == 0))
            await asyncio.sleep(HEARTBEAT_SECONDS / len(groups))


async def _heartbeat(sockets: list[Socket], *, with_presence: bool) -> None:
    await hub.close_signed_out(sockets)
    match_ids = list({socket.match_id for socket in sockets if socket.match_id})
    revisions = await hub.catch_up(match_ids)
    for socket in hub.sockets.intersection(sockets):
        revision = revisions.get(socket.match_id or "", 0)
        now = milliseconds(time.time())
        await socket.send(as_json({"type": "heartbeat", "revision": revision, "now": now}))
    members = {socket.caller.member_id for socket in sockets if socket.caller.member_id}
    if with_presence and members:
        await off_loop(presence.note_seen, *members)
    await _take_attendance([hub.rooms[each] for each in match_ids if each in hub.rooms])


async def _take_attendance(rooms: list[Room]) -> None:
    if present := [pair for room in rooms for pair in room.attending(room.sockets)]:
        await off_loop(note_present, present)
    for room in rooms:
        await room.tell_host_of_absence()
