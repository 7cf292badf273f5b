"""Admission control: each lane limits how many requests of its kind use the database pool at once.

A request that waits here holds no thread and no connection. Pages cannot use the places of moves,
costly pages cannot use those of other pages, and within a lane clients take turns.
"""

import asyncio
import logging
import re
import time
from collections.abc import AsyncIterator, Hashable
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext
from dataclasses import dataclass, field
from typing import Any

from cardclub.web.early_refusals import send_refusal
from cardclub.web.proxy import Application, Scope
from games.access.caller import request_of
from games.refusals import Refusal

LONGEST_WAIT = 20
QUIET_SECONDS = 10

_AT_A_TABLE = re.compile(r"/api/v1/matches/[^/]+/.+")
# These routes replay a whole match, or run a bot.
_COSTLY = re.compile(
    r"/matches/[^/]+/(review/|try-again/\d+/|record\.json|shuffle-check\.json)"
    r"|/api/v1/matches/[^/]+/(replay|record|try-again|hint)"
)
# A whole field asks for these at once: the standings, and a table that has been dealt ahead.
_FOR_A_FIELD = re.compile(r"/tournaments/(?!new/)[^/]+/\?.*|/matches/[^/]+/\?ahead")

logger = logging.getLogger(__name__)


@dataclass
class _Queue:
    places: asyncio.Semaphore
    length: int = 0


@dataclass
class Lane:
    """The limits on concurrent requests: in all, from one address, and from one client."""

    name: str
    places: int
    for_an_address: int
    for_a_client: int
    most_from_a_client: int
    """This limit counts both running and waiting requests."""
    within: "Lane | None" = None
    """The lane whose places it uses, if it has no connections of its own."""
    _queues: dict[Hashable, _Queue] = field(default_factory=dict)
    _quiet_until: float = 0

    @asynccontextmanager
    async def place_for(self, address: str, client: Hashable) -> AsyncIterator[None]:
        """A client with too many waiting requests gets a Refusal at once."""
        own = self._queues.get((address, client))
        if own and own.length >= self.most_from_a_client:
            raise Refusal("too_fast")
        async with (
            self._turn((address, client), self.for_a_client),
            self._turn(address, self.for_an_address),
            self._turn(None, self.places),
            self.within.place_for(address, client) if self.within else nullcontext(),
        ):
            yield

    def log_overload(self) -> None:
        if (now := time.monotonic()) >= self._quiet_until:
            self._quiet_until = now + QUIET_SECONDS
            words = "The web process is overloaded with %s: a request waited %s s and was refused"
            logger.warning(words, self.name, LONGEST_WAIT)

    @asynccontextmanager
    async def _turn(self, key: Hashable, places: int) -> AsyncIterator[None]:
        queue = self._queues.setdefault(key, _Queue(asyncio.Semaphore(places)))
        queue.length += 1
        try:
            async with queue.places:
                yield
        finally:
            queue.length -= 1
            if not queue.length:
                del self._queues[key]


# With the sockets' threads and one download, the places add up to the size of the pool.
MOVES = Lane("moves", places=4, for_an_address=3, for_a_client=2, most_from_a_client=400)
PAGES = Lane("pages", places=4, for_an_address=3, for_a_client=2, most_from_a_client=400)
COSTLY = Lane("costly pages", places=2, for_an_address=1, for_a_client=1, most_from_a_client=10)
HEALTH = Lane("health checks", places=1, for_an_address=1, for_a_client=1, most_from_a_client=400)
LANES = (MOVES, PAGES, COSTLY, HEALTH)
# One at a time is as fast as several, as they share the interpreter, and others need not queue.
FIELDS = Lane("tournaments' pages", 1, 1, 1, most_from_a_client=400, within=PAGES)


def lane_for(method: str, path: str, query: str = "") -> Lane | None:
    """Static files have no lane, as they need no database."""
    if path.startswith("/static/"):
        return None
    if _COSTLY.fullmatch(path):
        return COSTLY
    if method in ("POST", "PUT", "DELETE") and _AT_A_TABLE.fullmatch(path):
        return MOVES
    if _FOR_A_FIELD.fullmatch(f"{path}?{query}"):
        return FIELDS
    return HEALTH if path.startswith("/healthz") else PAGES


def admitting(application: Application) -> Application:
    async def in_turn(scope: Scope, receive: Any, send: Any) -> None:
        lane = lane_for(scope["method"], scope["path"], scope["query_string"].decode("latin-1"))
        if lane is None:
            await application(scope, receive, send)
            return
        inbox = asyncio.Queue[dict[str, Any]]()
        listening = asyncio.create_task(_until_the_client_leaves(receive, inbox))
        try:
            async with AsyncExitStack() as place:
                try:
                    admitted = await _wait(lane, scope, place, listening)
                except Refusal as refusal:
                    await send_refusal(refusal, scope, send)
                    return
                if admitted:
                    await application(scope, inbox.get, _leaving_when_streaming(place, send))
        finally:
            listening.cancel()

    return in_turn


async def _until_the_client_leaves(receive: Any, inbox: asyncio.Queue[dict[str, Any]]) -> None:
    while True:
        inbox.put_nowait(message := await receive())
        if message["type"] == "http.disconnect":
            return


async def _wait(
    lane: Lane, scope: Scope, place: AsyncExitStack, listening: asyncio.Task[None]
) -> bool:
    """The result is False if the client disconnected first, as a browser does on a reload."""
    meta = request_of(scope).META
    # These credentials are not checked yet. Forged ones still count towards the address's limit.
    client = meta.get("HTTP_COOKIE"), meta.get("HTTP_AUTHORIZATION")
    address = meta.get("REMOTE_ADDR", "")
    entering = asyncio.create_task(place.enter_async_context(lane.place_for(address, client)))
    try:
        either = [entering, listening]
        await asyncio.wait(either, timeout=LONGEST_WAIT, return_when=asyncio.FIRST_COMPLETED)
    finally:
        entering.cancel()
    if entering.done():
        entering.result()
    elif not listening.done():
        lane.log_overload()
        raise Refusal("try_again")
    return not listening.done()


def _leaving_when_streaming(place: AsyncExitStack, send: Any) -> Any:
    """A streamed response releases its place, because a slow client could hold it for long."""
    streaming = False

    async def sending(message: dict[str, Any]) -> None:
        nonlocal streaming
        if message["type"] == "http.response.start":
            streaming = all(name.lower() != b"content-length" for name, _ in message["headers"])
        elif streaming and message.get("more_body"):
            await place.aclose()
        await send(message)

    return sending
