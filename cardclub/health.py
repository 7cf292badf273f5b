"""The health checks, which the health addresses, the status page and `doctor` all use."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache, wraps

import redis
from django.conf import settings
from django.db import Error, connection
from django.utils import timezone
from django.utils.timesince import timesince

from accounts.notices.outbox import backlog
from games.engine.outages import last_pulse, oldest_overdue

STALLED_AFTER = timedelta(seconds=10)
OVERDUE_AFTER = timedelta(seconds=30)
UNSENT_AFTER = timedelta(minutes=15)
# PostgreSQL's write-ahead log alone may grow by half of this.
LEAST_FREE_MB = 500


@dataclass(frozen=True)
class Check:
    title: str
    ok: bool
    detail: str


Finding = tuple[bool, str]


def _check(title: str) -> Callable[[Callable[[], Finding]], Callable[[], Check]]:
    def decorate(find: Callable[[], Finding]) -> Callable[[], Check]:
        @wraps(find)
        def check() -> Check:
            try:
                return Check(title, *find())
            except (Error, redis.RedisError) as error:
                server = "The database" if isinstance(error, Error) else "Redis"
                return Check(title, False, f"{server} does not answer ({first_line(error)}).")

        return check

    return decorate


@_check("Database")
def check_database() -> Finding:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT split_part(current_setting('server_version'), ' ', 1),"
            " current_setting('transaction_read_only')::boolean"
        )
        version, read_only = cursor.fetchone()
    return not read_only, f"PostgreSQL {version} {'is read-only' if read_only else 'answers'}."


@_check("Redis")
def check_redis() -> Finding:
    _redis(settings.REDIS_URL).ping()
    return True, "It answers."


@_check("Sweep")
def check_sweep() -> Finding:
    pulse = last_pulse()
    swept_at = pulse.sweep_at if pulse else None
    if swept_at and abs(timezone.now() - swept_at) < STALLED_AFTER:
        return True, f"The last was {_ago(swept_at)} ago."
    if swept_at and swept_at > timezone.now():
        return False, "The last lies in the future: this machine's clock is behind the worker's."
    when = f"The last was {_ago(swept_at)} ago" if swept_at else "There has been none"
    return False, f"{when}, so the worker or beat is stalled. Clocks, bots and notices wait."


@_check("Saving")
def check_saving() -> Finding:
    pulse = last_pulse()
    if pulse and pulse.unsaved:
        return False, f"Moves cannot be saved, so all clocks are stopped: {pulse.unsaved}"
    return True, "No move is failing to be saved."


@_check("Disk")
def check_disk() -> Finding:
    """The data folder's. That of a database elsewhere cannot be seen from here."""
    folder = next(
        path for path in (settings.HOME.path, *settings.HOME.path.parents) if path.exists()
    )
    free = shutil.disk_usage(folder).free // 10**6
    detail = f"{free:,} MB is free for the data folder."
    if free < LEAST_FREE_MB:
        return False, f"Only {detail} Make room: on a full disk no move can be saved."
    return True, detail


@_check("Deadlines")
def check_deadlines() -> Finding:
    due_at = oldest_overdue()
    if due_at is None:
        return True, "None is overdue."
    return timezone.now() - due_at < OVERDUE_AFTER, f"The oldest is overdue by {_ago(due_at)}."


@_check("Notices")
def check_notices() -> Finding:
    found = backlog()
    if found.host_fault:
        advice = "Put it right, then send a test mail."
        return False, f"The mail server refuses the club's mail. {found.host_fault} {advice}"
    detail = f"{found.unsent} unsent, and {found.failed} failed in the last week."
    if found.oldest_unsent:
        detail += f" The oldest has waited {_ago(found.oldest_unsent)}."
    if found.last_error and (found.unsent or found.failed):
        detail += f" The last error: {found.last_error}"
    return not found.oldest_unsent or timezone.now() - found.oldest_unsent < UNSENT_AFTER, detail


def playable_checks() -> list[Check]:
    """The checks that must pass for a match to be playable."""
    return _with_database(check_sweep, check_saving)


def all_checks() -> list[Check]:
    return [
        *_with_database(check_sweep, check_saving, check_deadlines, check_notices),
        check_disk(),
    ]


def _with_database(*dependent: Callable[[], Check]) -> list[Check]:
    database = check_database()
    return [database, check_redis(), *(check() for check in dependent if database.ok)]


@cache
def _redis(url: str) -> redis.Redis:
    return redis.Redis.from_url(url, socket_connect_timeout=1, socket_timeout=2)


def _ago(moment: datetime) -> str:
    seconds = max(0, (timezone.now() - moment).total_seconds())
    return f"{seconds:.0f} s" if seconds < 120 else timesince(moment)


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
