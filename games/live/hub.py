"""All the sockets of one web process, and the news that reaches them."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any

from games.access.caller import Caller
from games.engine import broadcast
from games.engine.broadcast import News
from games.engine.log import Update
from games.live.reads import revisions_of, signed_out, unpaired
from games.live.relay import Relay
from games.live.room import Room, Socket
from games.live.socket_counts import SocketCounts
from games.refusals import Refusal

CHECKED_AT_A_TIME = 100
BETWEEN_CHECKS = 0.5

logger = logging.getLogger(__name__)


class Hub:
    def __init__(self) -> None:
        self.rooms: dict[str, Room] = {}
        self.sockets: set[Socket] = set()
        self.listeners: set[Callable[[News], None]] = set()
        """Callbacks, which get the club's news, and that of this process's matches and members."""
        self._counts = SocketCounts()
        self._tasks: set[asyncio.Task[object]] = set()
        self._relay = Relay()
        self._sign_in_ended = asyncio.Event()

    def start(self) -> None:
        """Subscribes to the club's news. Call it on the running loop."""
        loop = asyncio.get_running_loop()

        def take(news: News, update: Update | None) -> None:
            loop.call_soon_threadsafe(self._take_own, news, update)

        broadcast.listen(take)
        self.spawn(self._relay.run(self._take, self._joined))
        self.spawn(self._check_sign_ins())

    def spawn(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[object]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._forget)
        return task

    def add(self, socket: Socket) -> None:
        self._counts.add(socket.caller)
        self.sockets.add(socket)
        for group in _groups_of(socket):
            self._relay.follow(group)
        if socket.match_id is not None:
            self.rooms.setdefault(socket.match_id, Room(socket.match_id)).sockets.add(socket)

    def remove(self, socket: Socket) -> None:
        if socket not in self.sockets:
            return
        self.sockets.remove(socket)
        self._counts.remove(socket.caller)
        for group in _groups_of(socket):
            self._relay.leave(group)
        if room := self.rooms.get(socket.match_id or ""):
            room.sockets.remove(socket)
            if not room.sockets:
                del self.rooms[room.match_id]

    async def catch_up(self, match_ids: list[str]) -> dict[str, int]:
        """Sends these matches' sockets what they have missed. Returns the revisions."""
        revisions = await revisions_of(match_ids) if match_ids else {}
        for match_id, revision in revisions.items():
            if room := self.rooms.get(match_id):
                await room.catch_up(revision)
        return revisions

    async def close_signed_out(self, sockets: list[Socket]) -> None:
        gone: set[Caller] = set()
        if players := [socket.caller for socket in sockets if socket.caller.member_id]:
            gone |= await signed_out(players)
        if screens := [socket.caller for socket in sockets if socket.caller.screen_id]:
            gone |= await unpaired(screens)
        for socket in sockets:
            if socket.caller in gone and socket in self.sockets:
                await socket.turn_away(Refusal("signed_out"))

    def _take_own(self, news: News, update: Update | None) -> None:
        self._take(news, update)
        self._relay.pass_on(news)

    def _take(self, news: News, update: Update | None = None) -> None:
        if room := self.rooms.get(news.get("match", "")):
            self.spawn(room.deliver(update) if update else room.catch_up(news["revision"]))
        for listener in self.listeners:
            listener(news)
        if news.get("sign_ins"):
            self._sign_in_ended.set()

    def _joined(self, groups: set[str]) -> None:
        if match_ids := [each for each in self.rooms if broadcast.match_group(each) in groups]:
            self.spawn(self.catch_up(match_ids))

    async def _check_sign_ins(self) -> None:
        """However many sign-ins end, one check runs at a time, and lets moves in as it goes."""
        while await self._sign_in_ended.wait():
            self._sign_in_ended.clear()
            sockets = list(self.sockets)
            for at in range(0, len(sockets), CHECKED_AT_A_TIME):
                some = sockets[at : at + CHECKED_AT_A_TIME]
                await asyncio.wait([self.spawn(self.close_signed_out(some))])
            await asyncio.sleep(BETWEEN_CHECKS)

    def _forget(self, task: asyncio.Task[object]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        # A refusal here means that the database is unreachable. The next heartbeat catches up.
        if error and not isinstance(error, Refusal):
            logger.error("A socket task failed", exc_info=error)


def _groups_of(socket: Socket) -> list[str]:
    if socket.match_id is not None:
        return [broadcast.match_group(socket.match_id)]
    return [broadcast.member_group(socket.caller.member_id)] if socket.caller.member_id else []


hub = Hub()
