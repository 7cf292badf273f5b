"""Runs database work for sockets, on threads that each keep a connection.

Channels' own helper would run the work of every socket in the process on one thread, and switch to
that thread twice for each message.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.db import InterfaceError, OperationalError, connection

from games.refusals import Refusal

T = TypeVar("T")

THREADS = 4
_threads = ThreadPoolExecutor(THREADS, "socket-database")


async def off_loop(work: Callable[..., T], *args: object) -> T:
    """`work` must be safe to repeat. Raises Refusal while the database cannot be reached."""
    return await asyncio.get_running_loop().run_in_executor(_threads, _patiently, work, args)


def _patiently(work: Callable[..., T], args: tuple[object, ...]) -> T:
    # A kept connection may have died since its last use. That shows only when it is used.
    for _attempt in range(1 if connection.connection is None else 2):
        try:
            return work(*args)
        except (OperationalError, InterfaceError):
            connection.close()
    raise Refusal("try_again")
