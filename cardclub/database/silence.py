"""Times out on an unresponsive database, while still waiting for a slow query."""

from collections.abc import Generator
from time import monotonic
from typing import Any, TypeVar

import psycopg

T = TypeVar("T")

SILENT_SECONDS = 5.0


class WatchedConnection(psycopg.Connection[Any]):
    """A connection that detects a server which keeps TCP alive but never answers.

    A frozen server does that, and so does a proxy in front of a dead one.
    """

    connect_again: dict[str, Any]

    def wait(self, gen: Generator[Any, Any, T], *args: Any, **kwargs: Any) -> T:
        return super().wait(self._watching(gen), *args, **kwargs)

    def _watching(self, steps: Generator[Any, Any, T]) -> Generator[Any, Any, T]:
        """Wraps psycopg's generator, and probes the server after a long silence.

        psycopg sends in the socket's ready events, or nothing after each idle interval.
        """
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
            pass  # It refuses new connections, so it is alive and may yet answer this one.
