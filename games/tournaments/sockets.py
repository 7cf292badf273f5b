"""A tournament's socket, which tells its players where to sit and keeps its page current."""

import asyncio
import time
from collections.abc import Mapping, Sequence

from django.http import HttpRequest

from accounts.models import Member
from accounts.sign_in import proof
from accounts.sign_in.sessions import session_with
from games.access.limits import check_pace
from games.engine.broadcast import News
from games.engine.payloads import milliseconds
from games.live.feeds import Feed, PageSocket, Values, View
from games.models import Tournament
from games.rules.events import Json
from games.socket_database import off_loop
from games.tournaments.listing import may_see_tournament, tournament_with_id, visible_tournament
from games.tournaments.pages.board import Board
from games.tournaments.pages.regions import Reader, regions_for
from games.tournaments.payloads import glance


class TournamentSocket(PageSocket):
    route = "tournament socket"

    async def enter(self) -> None:
        check_pace(self.caller.client)
        asked = self.scope["url_route"]["kwargs"]["tournament_id"]
        tournament = await off_loop(visible_tournament, asked, self.caller)
        options = {name: self.asked_for(name) for name in ("page", "round", "all", "guest")}
        self.asked = {name: value for name, value in options.items() if value}
        await super().enter()
        TournamentFeed.join(self, tournament.pk)


class TournamentFeed(Feed[TournamentSocket]):
    look_every = 5
    rest_seconds = 0.4

    def __init__(self, key: str) -> None:
        super().__init__(key)
        self._going: set[str] = set()
        self._loop = asyncio.get_running_loop()
        self._awaited_start = 0.0

    def hear(self, news: News) -> None:
        match_ended = news.get("lobby") and news.get("match") in self._going
        if match_ended or news.get("tournament") == self.key:
            self.stir()

    def look(self, sockets: Sequence[TournamentSocket]) -> Mapping[TournamentSocket, View]:
        (tournament,) = tournament_with_id(self.key)
        seen = glance(tournament)
        self._going = seen.going
        if seen.opens and seen.opens != self._awaited_start:
            self._awaited_start, wait = seen.opens, seen.opens - time.time()
            self._loop.call_soon_threadsafe(lambda: self._loop.call_later(wait, self.stir))
        # It may have been closed to some of them since they came.
        sockets = [each for each in sockets if may_see_tournament(tournament, each.caller)]
        regions = _regions(tournament, [each for each in sockets if "page" in each.asked])
        return {
            each: View(regions.get(each, {}), {"tournament": seen.of(each.caller.member_id)})
            for each in sockets
        }

    def as_text(self, kind: str, message: Json) -> str:
        return super().as_text(kind, {**message, "now": milliseconds(time.time())})


def _regions(
    tournament: Tournament, pages: list[TournamentSocket]
) -> dict[TournamentSocket, dict[str, Values]]:
    if not pages:
        return {}
    board, found = Board(tournament), {}
    members = {pk: entrant.member for pk, entrant in board.overview.entrants.items()}
    members |= Member.objects.in_bulk({each.caller.member_id for each in pages} - {None, *members})
    for page in pages:
        member = members.get(page.caller.member_id or 0)
        if member and member.is_staff:
            request = HttpRequest()
            request.session = session_with(page.caller.session_key)
            member.lacks_proof = proof.needs_sign_in(request)
        found[page] = regions_for(board, Reader(member, page.asked, "guest" in page.asked))
    return found
