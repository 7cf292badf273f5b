"""The lobby's socket. docs/programmers/api.md describes what it tells a program.

A page asks for more: `?page=N` for the lobby's regions, and `?lines=ROOM` for a chat's lines.
"""

import asyncio
from collections.abc import Mapping, Sequence

from accounts.blocks import blocked_ids_of
from games.access.limits import check_pace
from games.engine.broadcast import News
from games.lists.paging import page_number
from games.live.feeds import Feed, PageSocket, View
from games.live.hub import hub
from games.lobby.audience import audience_of
from games.lobby.club_part import LobbyReader, regions_for
from games.lobby.room_lines import room_key, room_payloads
from games.lobby.turns import own_stamps
from games.rules.events import Json
from games.socket_database import off_loop
from games.tournaments.listing import evenings_at_hand, visible_tournament

GATHER = 0.2


class LobbySocket(PageSocket):
    route = "lobby socket"
    chat_room = ""
    page = 1
    feed: "LobbyFeed | None" = None
    """None for a program, which is told only that something has changed."""

    async def enter(self) -> None:
        page, room = self.asked_for("page"), self.asked_for("lines")
        if page or room:
            check_pace(self.caller.client)
        if not self.caller.is_member:
            room = ""
        elif room and room != room_key(None):
            room = (await off_loop(visible_tournament, room, self.caller)).pk
        await super().enter()
        if room:
            ChatFeed.join(self, room)
        if page and self.caller.member_id:
            self.page, self.feed = page_number(page), LobbyFeed.join(self)
        if self.feed or not room:
            self.chat_room = self.asked_for("chat") if self.caller.is_member else ""
            _lobbies.add(self)

    async def disconnect(self, code: int) -> None:
        _lobbies.remove(self)


class LobbyFeed(Feed[LobbySocket]):
    gather_seconds = 0.05

    def hear(self, news: News) -> None:
        """`_Lobbies` stirs it, once it knows whom the news concerns."""

    def look(self, sockets: Sequence[LobbySocket]) -> Mapping[LobbySocket, View]:
        members = {socket.caller.member_id or 0 for socket in sockets}
        own: dict[int, Json] = {
            member: {"stamp": stamp, "turns": turns, "evenings": []}
            for member, (stamp, turns) in own_stamps(members).items()
        }
        for member, pk, _, checked_in in sorted(evenings_at_hand(members)):
            evening = {"id": pk, "member": member, "checked_in": checked_in}
            own[member]["evenings"].append(evening)
        readers = [LobbyReader(socket.caller, socket.language, socket.page) for socket in sockets]
        regions = regions_for(readers, blocked_ids_of(members))
        return {
            socket: View(shown, {"own": own[socket.caller.member_id or 0]})
            for socket, shown in zip(sockets, regions, strict=True)
        }


class ChatFeed(Feed[LobbySocket]):
    gather_seconds = 0.02
    rest_seconds = 0.4
    changes = 0
    """Sent with the lines, as a page may show older ones too, and one of those may have gone."""

    def hear(self, news: News) -> None:
        if news.get("chat") == self.key:
            self.changes += 1
            self.stir()

    def look(self, sockets: Sequence[LobbySocket]) -> Mapping[LobbySocket, View]:
        tournament_id = None if self.key == room_key(None) else self.key
        changes = {"changes": self.changes}
        lines = room_payloads(tournament_id, {socket.caller.member_id or 0 for socket in sockets})
        return {s: View({}, {"lines": lines[s.caller.member_id or 0] | changes}) for s in sockets}


class _Lobbies:
    """Passes news on to the lobby's sockets that it concerns."""

    def __init__(self) -> None:
        self._by_member: dict[int | None, set[LobbySocket]] = {}
        self._gathered: list[News] = []

    def add(self, socket: LobbySocket) -> None:
        self._by_member.setdefault(socket.caller.member_id, set()).add(socket)
        hub.listeners.add(self._hear)

    def remove(self, socket: LobbySocket) -> None:
        sockets = self._by_member.get(socket.caller.member_id, set())
        sockets.discard(socket)
        if not sockets:
            self._by_member.pop(socket.caller.member_id, None)

    def _sockets(self) -> set[LobbySocket]:
        return {s for sockets in self._by_member.values() for s in sockets if s in hub.sockets}

    def _hear(self, news: News) -> None:
        if not self._by_member:
            return
        if room := news.get("chat"):
            hub.spawn(self._tell_of_chat(room))
        if news.get("lobby") or any(each in self._by_member for each in news.get("members", ())):
            if not self._gathered:
                hub.spawn(self._tell_of_changes())
            self._gathered.append(news)

    async def _tell_of_changes(self) -> None:
        await asyncio.sleep(GATHER)
        batch, self._gathered = self._gathered, []
        audience = await off_loop(audience_of, batch)
        for socket in self._sockets():
            if not audience.includes(socket.caller):
                continue
            if socket.feed:
                socket.feed.stir([socket])
            else:
                await socket.send('{"type":"changed"}')

    async def _tell_of_chat(self, room: str) -> None:
        for socket in self._sockets():
            if socket.chat_room == room:
                await socket.send('{"type":"chat"}')


_lobbies = _Lobbies()
