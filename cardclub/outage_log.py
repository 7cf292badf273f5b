"""Keeps the log readable while a server is down, when every task and request fails alike."""

import logging
import math
import time

import psycopg
import redis

QUIET_SECONDS = 10.0
# PostgreSQL's codes for a lost connection, and for a server that is stopping or starting.
SERVER_GONE = ("08", "57P")


class PoolInUse(psycopg.OperationalError):
    """This process's own requests hold every connection that it may have."""


class OutageFilter(logging.Filter):
    """Turns the tracebacks of an outage into one line now and then."""

    def __init__(self) -> None:
        super().__init__()
        self.last_said: dict[str, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if getattr(record, "status_code", None) == 503 and not record.exc_info:
            return False  # Its cause is logged, or shown by `doctor`.
        error = record.exc_info[1] if record.exc_info else None
        while error and not _trouble(error):
            error = error.__cause__ or error.__context__
        if not error:
            return True
        trouble, now = _trouble(error), time.monotonic()
        if now - self.last_said.get(trouble, -math.inf) < QUIET_SECONDS:
            return False
        self.last_said[trouble] = now
        record.msg, record.args = "%s: %s", (trouble, str(error).partition("\n")[0])
        record.exc_info = record.exc_text = None
        return True


def _trouble(error: BaseException) -> str:
    if isinstance(error, PoolInUse):
        return "The web process has no free database connection"
    if isinstance(error, redis.ConnectionError | redis.TimeoutError):
        return "Redis does not answer"
    if isinstance(error, psycopg.OperationalError):
        gone = (error.sqlstate or "08").startswith(SERVER_GONE)
        return "The database does not answer" if gone else ""
    return ""


class AbandonedRequestFilter(logging.Filter):
    """Python 3.14's asyncio logs an error for each request that its browser has left."""

    def filter(self, record: logging.LogRecord) -> bool:
        return not record.getMessage().startswith("CancelledError exception in shielded future")
