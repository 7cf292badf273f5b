"""A tournament's socket, which tells its pages when to redraw and its players where to sit."""

import asyncio
import time
from contextlib import suppress

from games.engine.broadcast import News
from games.engine.encoding import as_json
from games.limits import check_pace
from games.live.consumers import LobbySocket
from games.live.database import off_loop
from games.live.hub import hub
from games.queries.payloads import milliseconds
from games.queries.tournaments import visible_tournament
from games.refusals import Refusal
from games.rules.events import Json
from games.tournaments.payloads import glance

# So that news which Redis has lost is only late.
LOOK_EVERY = 5
LEAST_GAP = 0.1


class TournamentSocket(LobbySocket):
    route = "tournament socket"
    told: Json | None = None

    async def enter(self) -> None:
        check_pace(self.caller.client)
        asked = self.scope["url_route"]["kwargs"]["tournament_id"]
        tournament = await off_loop(visible_tournament, asked, self.caller)
        hub.add(self)
        hub.lobby.discard(self)
        if tournament.pk not in _watchers:
            _watchers[tournament.pk] = Watcher(tournament.pk)
            hub.spawn(_watchers[tournament.pk].run())
        _watchers[tournament.pk].add(self)


class Watcher:
    """Reads a tournament once for all of this process's sockets, for as long as it has any."""

    def __init__(self, tournament_id: str) -> None:
        self.tournament_id = tournament_id
        self.sockets: set[TournamentSocket] = set()
        self.going: set[str] = set()
        self.wanted = asyncio.Event()

    def add(self, socket: TournamentSocket) -> None:
        self.sockets.add(socket)
        self.wanted.set()

    def hear(self, news: News) -> None:
        match_ended = news.get("lobby") and news.get("match") in self.going
        if match_ended or news.get("tournament") == self.tournament_id:
            self.wanted.set()

    async def run(self) -> None:
        hub.listeners.add(self.hear)
        try:
            while self.sockets:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self.wanted.wait(), LOOK_EVERY)
                self.wanted.clear()
                with suppress(Refusal):  # The database is unreachable.
                    await self._tell()
                await asyncio.sleep(LEAST_GAP)
                self.sockets &= hub.sockets
        finally:
            hub.listeners.discard(self.hear)
            del _watchers[self.tournament_id]

    async def _tell(self) -> None:
        shared, tables, self.going = await off_loop(glance, self.tournament_id)
        for socket in [each for each in self.sockets if each in hub.sockets]:
            message = {**shared, "match": tables.get(socket.caller.member_id)}
            if message != socket.told:
                socket.told = message
                await socket.send(as_json({**message, "now": milliseconds(time.time())}))


_watchers: dict[str, Watcher] = {}
