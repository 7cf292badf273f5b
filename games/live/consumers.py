"""What all sockets share, and a match's. docs/programmers/api.md describes its messages."""

import asyncio
import time
from contextlib import suppress
from datetime import tzinfo
from functools import partial
from typing import Any
from urllib.parse import parse_qs

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.utils import translation

from accounts.models import Member
from games.access.caller import Caller, caller_of, socket_request
from games.access.limits import Strikes, check_pace
from games.access.matches import checked_id
from games.access.routes import check_route
from games.engine.encoding import as_json
from games.engine.time.attendance import note_present
from games.live.hub import hub
from games.live.messages import Message, MoveMessage, SeenMessage, parse
from games.live.moves import play, wait_for_slower_line
from games.refusals import Refusal
from games.serving.bodies import read_object
from games.socket_database import off_loop
from games.tables.play import LONGEST_KEY
from games.tables.seen import note_looked
from games.tables.shared_seats import is_news, note_device

# Refusals that count as a strike, because the message was invalid whatever the table's state.
STRIKING = {"bad_message", "too_large", "too_fast", "signed_out", "not_seated"}
# Limits concurrent sign-in checks, so that mass reconnects leave database connections for the pulse
# and for moves.
_door = asyncio.Semaphore(2)


async def identify(scope: dict[str, Any], route: str) -> tuple[Caller, str, tzinfo | None]:
    """The caller, their language and their zone. Refuses a bad token, and a closed route."""
    request = await socket_request(scope)
    caller = caller_of(request)
    if not caller.is_member:  # For the others it reads the club's settings.
        await off_loop(check_route, route, caller)
    chosen = getattr(request.user, "language", "")
    member = request.user
    zone = member.zone if isinstance(member, Member) and member.time_zone_known else None
    return caller, chosen or translation.get_language_from_request(request), zone


class ClubSocket(AsyncWebsocketConsumer):  # type: ignore[misc]
    """A socket has no channel of its own, as the hub has one for the whole process."""

    route = ""
    """The socket's name in `games.access.routes`."""
    caller = Caller()
    language = "en"
    zone: tzinfo | None = None
    """None unless the club knows the member's."""
    match_id: str | None = None
    revision = -1
    step = 0
    covers = False
    look = ""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Replaces Channels' loop, which starts a task and switches thread for every message."""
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
                who = await identify(self.scope, self.route)
            self.caller, self.language, self.zone = who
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
            reason = refusal.as_dict()
        key = key if isinstance(key, str) and len(key) <= LONGEST_KEY else None
        await self.send(as_json({"type": "refused", "key": key, **reason}))


class NoSuchSocket(ClubSocket):
    async def enter(self) -> None:
        raise Refusal("not_found")


class MatchSocket(ClubSocket):
    route = "match socket"
    match_id: str
    arrived = 0.0
    """When the message in hand came in, by the monotonic clock."""
    round_trip = 0.0

    async def send(self, text_data: str) -> None:
        room = hub.rooms.get(self.match_id or "")
        if room and room.is_racing(self):
            # Ahead of the message, so that the pong is back before any move that answers it.
            with suppress(Disconnected):
                await self.base_send({"type": "websocket.measure"})
        await super().send(text_data)

    async def websocket_receive(self, message: dict[str, Any]) -> None:
        self.arrived = message.get("arrived") or time.monotonic()
        self.round_trip = message.get("round_trip", 0)
        await super().websocket_receive(message)

    async def enter(self) -> None:
        self.match_id = checked_id(self.scope["url_route"]["kwargs"]["match_id"])
        since = self.asked_for("since")
        with suppress(ValueError):
            self.revision = max(-1, min(int(since), 2**31 - 1))
        self.covers, self.look = bool(self.asked_for("covered")), self.asked_for("look")
        check_pace(self.caller.client)
        hub.add(self)
        room = hub.rooms[self.match_id]
        await room.greet(self)
        if present := room.attending([self]):
            await off_loop(note_present, present)
        if room.table and is_news(room.table, self.caller, self.covers, self.look):
            await off_loop(note_device, self.match_id, self.caller, self.covers, self.look)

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
            await wait_for_slower_line(room, caller, self.arrived, self.round_trip)
            table = await play(room, caller, message, self.round_trip)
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
