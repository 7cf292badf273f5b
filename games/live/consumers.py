"""The two sockets: a match's, and the lobby's. docs/programmers/api.md describes their messages."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import parse_qs

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.utils import translation

from games.actions.play import LONGEST_KEY
from games.actions.seen import note_looked
from games.client_json import read_object
from games.engine.attendance import note_present
from games.engine.caller import Caller
from games.engine.encoding import as_json
from games.engine.reading import checked_id
from games.limits import Strikes, check_pace
from games.live.callers import identify, identify_on_loop
from games.live.database import off_loop
from games.live.hub import hub
from games.live.messages import Message, MoveMessage, SeenMessage, parse
from games.live.moves import play
from games.refusals import Refusal

# What no state of the table could have made right, so a working client does not keep sending it.
STRIKING = {"bad_message", "too_large", "too_fast", "signed_out", "not_seated"}
# When thousands come back at once, they must leave connections for the pulse and for moves.
_door = asyncio.Semaphore(2)


class ClubSocket(AsyncWebsocketConsumer):  # type: ignore[misc]
    """It has no channel of its own, as the hub holds the process's one subscription."""

    route = ""
    """Its name in `games.queries.route_access`."""
    caller = Caller()
    language = "en"
    match_id: str | None = None
    chat_room = ""
    revision = -1
    step = 0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own would start a task, and switch to its shared thread, for every message."""
        self.scope, self.base_send, self.strikes = scope, send, Strikes()
        try:
            with suppress(StopConsumer):
                while True:
                    message = await receive()
                    await getattr(self, get_handler_name(message))(message)
        finally:
            hub.remove(self)

    async def send(self, text_data: str) -> None:
        # daphne raises while a socket is closing, which would stop the sends to other sockets.
        with suppress(Disconnected):
            await super().send(text_data)

    async def websocket_disconnect(self, message: dict[str, Any]) -> None:
        hub.remove(self)
        await super().websocket_disconnect(message)

    async def connect(self) -> None:
        await self.accept()
        try:
            async with _door:
                known = await identify_on_loop(self.scope)
                known = known or await off_loop(identify, self.scope, self.route)
            self.caller, self.language = known
            await self.enter()
        except Refusal as refusal:
            await self.turn_away(refusal)

    async def enter(self) -> None:
        hub.add(self)

    def asked_for(self, name: str) -> str:
        value: str = parse_qs(self.scope["query_string"].decode("latin-1")).get(name, [""])[0]
        return value

    async def turn_away(self, refusal: Refusal) -> None:
        hub.remove(self)
        await self.refuse(refusal)
        await self.close(4000 + refusal.status)

    async def strike(self) -> None:
        if self.strikes.is_one_too_many():
            await self.turn_away(Refusal("too_fast"))

    async def refuse(self, refusal: Refusal, key: object = None) -> None:
        with translation.override(self.language):
            detail = refusal.detail
        key = key if isinstance(key, str) and len(key) <= LONGEST_KEY else None
        await self.send(
            as_json({"type": "refused", "key": key, "code": refusal.code, "detail": detail})
        )


class LobbySocket(ClubSocket):
    """Sends the lobby's news, and ignores what the client sends."""

    route = "lobby socket"

    async def enter(self) -> None:
        if self.caller.is_member:
            self.chat_room = self.asked_for("chat")
        await super().enter()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self in hub.sockets:
            await self.strike()


class NoSuchSocket(ClubSocket):
    async def enter(self) -> None:
        raise Refusal("not_found")


class MatchSocket(ClubSocket):
    route = "match socket"
    match_id: str

    async def enter(self) -> None:
        self.match_id = checked_id(self.scope["url_route"]["kwargs"]["match_id"])
        since = self.asked_for("since")
        with suppress(ValueError):
            self.revision = max(-1, min(int(since), 2**31 - 1))
        check_pace(self.caller.client)
        hub.add(self)
        room = hub.rooms[self.match_id]
        await room.greet(self)
        if present := room.attending([self]):
            await off_loop(note_present, present)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self not in hub.sockets:
            return
        sent = {}
        try:
            sent = read_object(text_data or bytes_data or "")
            check_pace(self.caller.client)
            await self._answer(parse(sent))
        except Refusal as refusal:
            await self.refuse(refusal, sent.get("key"))
            if refusal.code == "signed_out" and self.caller.member_id:
                await self.turn_away(refusal)
            elif refusal.code in STRIKING:
                await self.strike()

    async def _answer(self, message: Message) -> None:
        room, caller = hub.rooms[self.match_id], self.caller
        if isinstance(message, MoveMessage):
            if caller.member_id is None:
                raise Refusal("signed_out")
            table = await play(room, caller, message)
            # The move is saved, so it is acknowledged even if the database has gone since.
            with suppress(Refusal):
                await room.catch_up(table.revision, {self})
            ack = {
                "type": "ack",
                "key": message.key,
                "step": table.step,
                "revision": table.revision,
            }
            await self.send(as_json(ack))
        elif isinstance(message, SeenMessage):
            if caller.member_id is not None:
                note = partial(note_looked, chat=message.chat)
                await off_loop(note, self.match_id, caller.member_id, message.revision)
        else:
            await room.greet(self)
