"""Keeps the log readable while a server is down, when every task and request fails alike."""

import logging
import math
import time

import psycopg
import redis

QUIET_SECONDS = 10.0
# PostgreSQL's codes for a lost connection, and for a server that is stopping or starting.
SERVER_GONE = ("08", "57P")


class OutageFilter(logging.Filter):
    """Turns the tracebacks of an outage into one line now and then."""

    def __init__(self) -> None:
        super().__init__()
        self.last_said: dict[str, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if getattr(record, "status_code", None) == 503 and not record.exc_info:
            return False  # Its cause is logged, or shown by `doctor`.
        error = record.exc_info[1] if record.exc_info else None
        while error and not _server_behind(error):
            error = error.__cause__ or error.__context__
        if not error:
            return True
        server, now = _server_behind(error), time.monotonic()
        if now - self.last_said.get(server, -math.inf) < QUIET_SECONDS:
            return False
        self.last_said[server] = now
        record.msg, record.args = "%s does not answer: %s", (server, str(error).partition("\n")[0])
        record.exc_info = record.exc_text = None
        return True


def _server_behind(error: BaseException) -> str:
    if isinstance(error, redis.ConnectionError | redis.TimeoutError):
        return "Redis"
    if isinstance(error, psycopg.OperationalError):
        return "The database" if (error.sqlstate or "08").startswith(SERVER_GONE) else ""
    return ""
