"""Tells the sockets that something has changed.

Redis carries ids and revisions only. A web process that hears of a revision reads the rest from
PostgreSQL, and finds a lost message at its next heartbeat.
"""

import asyncio
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Protocol, TypedDict

from channels.layers import get_channel_layer

from games.engine.log import Update

GROUP = "club"
PATIENCE = 1.0

logger = logging.getLogger(__name__)


class News(TypedDict, total=False):
    match: str
    revision: int
    lobby: bool
    """Everybody's lobby may have changed."""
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
    """What this thread announces meanwhile goes to Redis in one message."""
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
    message = {"type": "news", "batch": batch, "sender": sender}
    try:
        async with asyncio.timeout(PATIENCE):
            await get_channel_layer().group_send(GROUP, message)
    except Exception as error:
        logger.warning("Could not pass on %d updates: %r", len(batch), error)


@cache
def _own_loop() -> asyncio.AbstractEventLoop:
    """A long-lived event loop, which keeps its Redis connection open."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="broadcast", daemon=True).start()
    return loop
