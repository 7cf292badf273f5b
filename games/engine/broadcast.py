"""Tells the sockets that something has changed.

Redis carries ids and revisions only. A web process that hears of a revision reads the rest from
PostgreSQL, and finds a lost message at its next heartbeat.
"""

import asyncio
import logging
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Protocol, TypedDict

from channels.layers import get_channel_layer

from games.engine.log import Update

CLUB = "club"
PATIENCE = 1.0
# News with any other key goes to the whole club.
_OF_A_MOVE = ("match", "revision", "members")

logger = logging.getLogger(__name__)


class News(TypedDict, total=False):
    match: str
    revision: int
    lobby: bool
    """The lobby may have changed for whoever can see the match or tournament, or else for all."""
    relisted: bool
    """The match's visibility has changed, so it may have left somebody's lists."""
    members: list[int]
    """These members' lobbies may have changed."""
    chat: str
    """The chat of this room has changed."""
    tournament: str
    """This tournament has changed."""
    sign_ins: bool
    """Somebody's sign-in has ended."""


class Listener(Protocol):
    def __call__(self, news: News, update: Update | None) -> None: ...


_listener: Listener | None = None
_gathering = ContextVar[list[News] | None]("gathering", default=None)


def listen(listener: Listener | None) -> None:
    """Registers the listener that gets this process's news directly, without Redis.

    The listener is then responsible for passing the news on to the other processes.
    """
    global _listener
    _listener = listener


def announce(news: News, update: Update | None = None) -> None:
    """Announces a committed change. It never raises, as the change is saved even if this fails."""
    if _listener is not None:
        _listener(news, update)
    elif (batch := _gathering.get()) is not None:
        batch.append(news)
    else:
        _publish_from_thread([news])


@contextmanager
def gathered() -> Iterator[None]:
    """Batches this thread's announcements into one Redis message for each group."""
    batch: list[News] = []
    token = _gathering.set(batch)
    try:
        yield
    finally:
        _gathering.reset(token)
        if batch:
            _publish_from_thread(batch)


def _publish_from_thread(batch: list[News]) -> None:
    asyncio.run_coroutine_threadsafe(publish(batch), _own_loop()).result()


async def publish(batch: list[News], sender: str | None = None) -> None:
    try:
        for group, its_news in by_group(batch).items():
            message = {"type": "news", "batch": its_news, "sender": sender}
            async with asyncio.timeout(PATIENCE):
                await get_channel_layer().group_send(group, message)
    except Exception as error:
        logger.warning("Could not pass on %d updates: %r", len(batch), error)


def by_group(batch: list[News]) -> dict[str, list[News]]:
    """A move concerns only its match's sockets, and the lobbies of those whose turn it changes."""
    tables, lobbies = defaultdict[str, list[News]](list), defaultdict[str, list[News]](list)
    for news in batch:
        if any(value for key, value in news.items() if key not in _OF_A_MOVE):
            tables[CLUB].append(news)
            continue
        if "match" in news:
            tables[match_group(news["match"])].append({**news, "members": []})
        for member_id in news.get("members", ()):
            lobbies[member_group(member_id)].append({**news, "members": [member_id]})
    return {**tables, **lobbies}  # The tables go first, as somebody waits there.


def match_group(match_id: str) -> str:
    return f"match.{match_id}"


def member_group(member_id: int) -> str:
    return f"member.{member_id}"


@cache
def _own_loop() -> asyncio.AbstractEventLoop:
    """A long-lived event loop, which keeps its Redis connection open."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="broadcast", daemon=True).start()
    return loop
