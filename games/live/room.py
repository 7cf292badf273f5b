"""The sockets of one match in this process, each brought up to date in order."""

import asyncio
import time
from collections.abc import Iterable
from functools import cached_property, partial
from typing import Protocol

from games.access.caller import Caller
from games.access.matches import asks_database, hidden_for, may_see
from games.engine.encoding import as_json
from games.engine.log import Update
from games.engine.payloads import public_part, socket_message
from games.engine.reading import check_may_play
from games.engine.table import Table
from games.engine.time import attendance
from games.live.reads import update_of
from games.models import Status
from games.refusals import Refusal
from games.rules.events import Json
from games.socket_database import off_loop

ONLOOKERS_WAIT = 0.1


class Socket(Protocol):
    caller: Caller
    match_id: str | None
    revision: int
    """The last revision that the socket was sent."""
    step: int
    covers: bool
    """Whether it is sent its seat's hand only during the look that it has asked for."""
    look: str

    async def send(self, text_data: str) -> None: ...

    async def turn_away(self, refusal: Refusal) -> None: ...


class Messages:
    """An update as JSON, encoded once for each pair of a seat and a socket's revision."""

    def __init__(self, update: Update) -> None:
        self.update = update
        self._texts: dict[tuple[int | None, int, bool], str] = {}

    @cached_property
    def _public(self) -> Json:
        return public_part(self.update.table)

    def text_for(self, seat: int | None, since: int, covered: bool = False) -> str:
        if (viewer := (seat, since, covered)) not in self._texts:
            self._texts[viewer] = as_json(socket_message(self.update, self._public, *viewer))
        return self._texts[viewer]

    def write_for_players(self) -> None:
        for seat in self.update.table.members:
            self.text_for(seat, self.update.since)


class Room:
    def __init__(self, match_id: str) -> None:
        self.match_id = match_id
        self.sockets: set[Socket] = set()
        self.table: Table | None = None
        """The table as it was last sent to a socket."""
        self._turn = asyncio.Lock()
        self._owed_to_onlookers = 0
        self._told_absent: set[int] = set()
        """The seats that the host last heard were absent."""

    async def greet(self, socket: Socket) -> None:
        """Sends the match once it may be seen, even if the socket has it. Raises Refusal."""
        async with self._turn:
            update = await update_of(self.match_id, socket.revision, 0)
            # A club restored from a backup can be behind its clients.
            socket.revision = min(socket.revision, update.table.revision)
            if not (hidden := hidden_for(update.table.timing.opens)):
                await self._show(Messages(update), [socket])
                return
        await asyncio.sleep(hidden)
        await self.greet(socket)

    async def deliver(self, update: Update) -> None:
        """Passes on a change that this process made."""
        players = await self.show_players(Messages(update))
        await self.catch_up(update.table.revision, players)
        if len(players) < len(self.sockets):
            await self._tell_onlookers(update.table.revision)

    async def show_players(self, messages: Messages) -> set[Socket]:
        """Sends to the players' sockets that missed no revision. Returns all players' sockets."""
        members, since = messages.update.table.members.values(), messages.update.since
        players = {socket for socket in self.sockets if socket.caller.member_id in members}
        async with self._turn:
            await self._show(messages, [s for s in players if s.revision == since])
        return players

    async def catch_up(self, revision: int, among: set[Socket] | None = None) -> None:
        async with self._turn:
            sockets = self.sockets if among is None else self.sockets & among
            behind = [socket for socket in sockets if socket.revision < revision]
            if behind:
                since = min(socket.revision for socket in behind)
                update = await update_of(
                    self.match_id, since, min(socket.step for socket in behind)
                )
                newest = update.table.revision
                owed = [socket for socket in self.sockets if since <= socket.revision < newest]
                await self._show(Messages(update), owed)

    def is_racing(self, socket: Socket) -> bool:
        """Whether the socket is a player's, in a race that has not ended."""
        table = self.table
        if table is None or table.rules.has_turns:
            return False
        seated = table.seat_of(socket.caller.member_id) is not None
        return seated and table.status in (Status.OPEN, Status.PLAYING)

    def attending(self, sockets: Iterable[Socket]) -> list[tuple[str, int]]:
        """What `attendance.note_present` needs to know of these sockets."""
        if self.table is None or not attendance.is_kept(self.table):
            return []
        members = {socket.caller.member_id for socket in sockets}
        return [(self.match_id, each) for each in self.table.members.values() if each in members]

    async def tell_host_of_absence(self) -> None:
        """Resends the match to the host, as absence changes their actions but not the revision."""
        table, now = self.table, time.time()
        if table is None or not attendance.keeping_others_waiting(table, now):
            return
        hosts = [socket for socket in self.sockets if socket.caller.member_id == table.host_id]
        if hosts and self._told_absent != set(await off_loop(attendance.absent_seats, table, now)):
            for socket in hosts:
                await self.greet(socket)

    async def _tell_onlookers(self, revision: int) -> None:
        """Sends to onlookers a moment after the players, so that they cannot delay a move."""
        gathering, self._owed_to_onlookers = self._owed_to_onlookers, revision
        if not gathering:
            await asyncio.sleep(ONLOOKERS_WAIT)
            owed, self._owed_to_onlookers = self._owed_to_onlookers, 0
            await self.catch_up(owed)

    async def _show(self, messages: Messages, sockets: list[Socket]) -> None:
        if not sockets or hidden_for(messages.update.table.timing.opens):
            return
        self.table = table = messages.update.table
        seated = [(table.seat_of(socket.caller.member_id), socket) for socket in sockets]
        for seat, socket in sorted(seated, key=lambda pair: pair[0] is None):
            if seat is None and not await _may_look_on(table, socket.caller):
                await socket.turn_away(Refusal("not_found"))
                continue
            try:
                check_may_play(table, socket.caller)
            except Refusal as refusal:
                await socket.turn_away(refusal)
                continue
            covered = socket.covers and seat is not None and socket.look != table.look_of(seat)
            text = messages.text_for(seat, socket.revision, covered)
            socket.revision, socket.step = table.revision, table.step
            if seat is not None and socket.caller.member_id == table.host_id:
                self._told_absent = {n for n, each in enumerate(table.seats) if each.is_absent}
            await socket.send(text)


async def _may_look_on(table: Table, caller: Caller) -> bool:
    check = partial(may_see, table, caller, seated=False)
    return await off_loop(check) if asks_database(table, caller) else check()
