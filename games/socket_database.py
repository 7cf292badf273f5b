"""Runs database work for sockets: on threads that each keep a connection, or on the loop itself.

Channels' own helper would run the work of every socket in the process on one thread, and switch to
that thread twice for each message.
"""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar, TypeVarTuple

import psycopg
from django.db import InterfaceError, OperationalError, connection

from accounts.compiled import CompiledForAny
from accounts.prepared import prepared
from games.refusals import Refusal

T = TypeVar("T")
Given = TypeVarTuple("Given")
Values = Mapping[str, object] | Sequence[object]
Rows = list[tuple[Any, ...]]

THREADS = 4
_threads = ThreadPoolExecutor(THREADS, "socket-database")

LOOP_CONNECTIONS = 4
LOOP_PATIENCE = 5


async def off_loop(work: Callable[..., T], *args: object) -> T:
    """Runs idempotent `work` on a thread. Raises Refusal while the database is unreachable."""
    return await asyncio.get_running_loop().run_in_executor(_threads, _patiently, work, args)


def _patiently(work: Callable[..., T], args: tuple[object, ...]) -> T:
    # A kept connection may have died since its last use. That shows only when it is used.
    for _attempt in range(1 if connection.connection is None else 2):
        try:
            return work(*args)
        except (OperationalError, InterfaceError):
            connection.close()
    raise Refusal("try_again")


class LoopConnections:
    """Async connections for single statements, which cost far less on the loop than on a thread."""

    def __init__(self) -> None:
        self._turns = asyncio.Semaphore(LOOP_CONNECTIONS)
        self._idle: list[psycopg.AsyncConnection[Any]] = []

    async def attempt(self, sql: str, values: Values) -> Rows | None:
        """The statement's rows, or None on any failure, even one after the commit."""
        used = None
        try:
            async with asyncio.timeout(LOOP_PATIENCE), self._turns:
                used = self._idle.pop() if self._idle else await _connect()
                cursor = await used.execute(sql.encode(), values, prepare=True)
                rows = await cursor.fetchall()
                self._idle.append(used)
        except (psycopg.Error, TimeoutError):
            if used:
                await used.close()
            return None
        return rows

    async def read(self, sql: str, values: Values) -> Rows:
        """The rows, retried on a thread. Raises Refusal while the database is unreachable."""
        rows = await self.attempt(sql, values)
        return await off_loop(prepared, sql, values) if rows is None else rows

    async def find(self, query: CompiledForAny[*Given, T], *arguments: *Given) -> list[T]:
        """As `read`, for a compiled query that has no JSON among its columns."""
        statement = query.statement
        return statement.made_from(await self.read(statement.sql, statement.values_for(arguments)))

    async def close(self) -> None:
        while self._idle:
            await self._idle.pop().close()


on_loop = LoopConnections()


async def _connect() -> psycopg.AsyncConnection[Any]:
    options = connection.get_connection_params()
    del options["cursor_factory"]  # Django's cursor is not async and cannot prepare.
    return await psycopg.AsyncConnection.connect(**options, autocommit=True)
