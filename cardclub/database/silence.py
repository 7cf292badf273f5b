"""Gives up on a database that has gone silent, and still waits for a slow query."""

from collections.abc import Generator
from time import monotonic
from typing import Any, TypeVar

import psycopg

T = TypeVar("T")

SILENT_SECONDS = 5.0


class WatchedConnection(psycopg.Connection[Any]):
    """A frozen server, or a proxy before a dead one, keeps TCP alive and never answers."""

    connect_again: dict[str, Any]

    def wait(self, gen: Generator[Any, Any, T], *args: Any, **kwargs: Any) -> T:
        return super().wait(self._watching(gen), *args, **kwargs)

    def _watching(self, steps: Generator[Any, Any, T]) -> Generator[Any, Any, T]:
        """psycopg sends in what the socket is ready for, or nothing after each quiet interval."""
        ready, heard_at = None, monotonic()
        while True:
            try:
                wanted = steps.send(ready)
            except StopIteration as end:
                result: T = end.value
                return result
            if ready := (yield wanted):
                heard_at = monotonic()
            elif monotonic() - heard_at > SILENT_SECONDS:
                self._check_the_server()
                heard_at = monotonic()

    def _check_the_server(self) -> None:
        try:
            psycopg.connect(**self.connect_again).close()
        except psycopg.errors.ConnectionTimeout:
            self.pgconn.finish()
            raise psycopg.OperationalError("the server has gone silent") from None
        except psycopg.OperationalError:
            pass  # It refuses newcomers, so it is there, and may yet answer this connection.
