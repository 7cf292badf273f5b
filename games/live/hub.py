"""All the sockets of one web process, and its one subscription to the club's news."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable, Coroutine
from typing import Any

from channels.layers import get_channel_layer

from games.engine import broadcast
from games.engine.broadcast import News
from games.engine.log import Update
from games.live.reads import signed_out
from games.live.room import Room, Socket
from games.refusals import Refusal

MOST_SOCKETS_FOR_A_MEMBER = 50
MOST_SOCKETS_FOR_AN_ADDRESS = 200
# News that comes within this time of the last goes to the other processes in one message.
GATHER = 0.02
LOBBY_GATHER = 0.25

logger = logging.getLogger(__name__)


class Hub:
    def __init__(self) -> None:
        self.rooms: dict[str, Room] = {}
        self.lobby: set[Socket] = set()
        self.sockets: set[Socket] = set()
        self.listeners: set[Callable[[News], None]] = set()
        """Each is called with all the news."""
        self._counts = Counter[int | str]()
        self._tasks: set[asyncio.Task[None]] = set()
        self._outgoing: list[News] = []
        self._changed_lobbies: set[Socket] = set()
        self._channel = ""

    def start(self) -> None:
        """Call on the running loop."""
        loop = asyncio.get_running_loop()

        def take(news: News, update: Update | None) -> None:
            loop.call_soon_threadsafe(self._take_own, news, update)

        broadcast.listen(take)
        self.spawn(self._listen())

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._forget)

    def add(self, socket: Socket) -> None:
        caller = socket.caller
        most = MOST_SOCKETS_FOR_A_MEMBER if caller.member_id else MOST_SOCKETS_FOR_AN_ADDRESS
        if self._counts[caller.client] >= most:
            raise Refusal("too_many_sockets")
        self._counts[caller.client] += 1
        self.sockets.add(socket)
        if socket.match_id is None:
            self.lobby.add(socket)
        else:
            self.rooms.setdefault(socket.match_id, Room(socket.match_id)).sockets.add(socket)

    def remove(self, socket: Socket) -> None:
        if socket not in self.sockets:
            return
        self.sockets.remove(socket)
        self.lobby.discard(socket)
        client = socket.caller.client
        self._counts[client] -= 1
        if not self._counts[client]:
            del self._counts[client]
        if room := self.rooms.get(socket.match_id or ""):
            room.sockets.remove(socket)
            if not room.sockets:
                del self.rooms[room.match_id]

    async def close_signed_out(self, sockets: list[Socket]) -> None:
        if players := [socket.caller for socket in sockets if socket.caller.member_id]:
            gone = await signed_out(players)
            for socket in sockets:
                if socket.caller in gone:
                    await socket.turn_away(Refusal("signed_out"))

    def _take_own(self, news: News, update: Update | None) -> None:
        self._take(news, update)
        if not self._outgoing:
            self.spawn(self._pass_on())
        self._outgoing.append(news)

    def _take(self, news: News, update: Update | None = None) -> None:
        if room := self.rooms.get(news.get("match", "")):
            self.spawn(room.deliver(update) if update else room.catch_up(news["revision"]))
        for listener in self.listeners:
            listener(news)
        if news.get("sign_ins"):
            self.spawn(self.close_signed_out(list(self.sockets)))
        if chat_room := news.get("chat"):
            self.spawn(self._tell_of_chat(chat_room))
        everybody, members = news.get("lobby"), news.get("members", ())
        if changed := {s for s in self.lobby if everybody or s.caller.member_id in members}:
            if not self._changed_lobbies:
                self.spawn(self._tell_lobbies())
            self._changed_lobbies |= changed

    async def _pass_on(self) -> None:
        await asyncio.sleep(GATHER)
        batch, self._outgoing = self._outgoing, []
        await broadcast.publish(batch, sender=self._channel)

    async def _tell_lobbies(self) -> None:
        await asyncio.sleep(LOBBY_GATHER)
        changed, self._changed_lobbies = self._changed_lobbies, set()
        for socket in changed & self.lobby:
            await socket.send('{"type":"changed"}')

    async def _tell_of_chat(self, chat_room: str) -> None:
        """Says only that it has changed. Each reader then fetches what they may see."""
        for socket in [each for each in self.lobby if each.chat_room == chat_room]:
            await socket.send('{"type":"chat"}')

    async def _listen(self) -> None:
        layer = get_channel_layer()
        while True:
            try:
                self._channel = await layer.new_channel()
                await layer.group_add(broadcast.GROUP, self._channel)
                break  # From here on the layer subscribes again by itself when Redis returns.
            except Exception as error:
                logger.warning("Cannot hear the other processes yet: %r", error)
                await asyncio.sleep(1)
        while True:
            message = await layer.receive(self._channel)
            if message["sender"] != self._channel:
                for news in message["batch"]:
                    self._take(news)

    def _forget(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        # A refusal here means that the database is unreachable. The next heartbeat catches up.
        if error and not isinstance(error, Refusal):
            logger.error("A socket task failed", exc_info=error)


hub = Hub()
