"""The health checks, which the health addresses, the status page and `doctor` all use."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache, wraps

import psycopg
import redis
from django.conf import settings
from django.contrib.humanize.templatetags.humanize import intcomma
from django.db import Error, NotSupportedError, ProgrammingError, connection
from django.utils import timezone
from django.utils.timesince import timesince
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.links import club_reach
from accounts.models import Club
from accounts.names import Folded
from accounts.notices.channels.ntfy_quota import short_servers
from accounts.notices.outbox import backlog
from cardclub import certificate
from cardclub.hosting.reach import DOMAIN
from games.engine.time.outages import last_pulse, oldest_overdue
from games.tournaments.stuck import stuck_tournaments

STALLED_AFTER = timedelta(seconds=10)
OVERDUE_AFTER = timedelta(seconds=30)
UNSENT_AFTER = timedelta(minutes=15)
# A day, the hour that summer time adds, and time to write it.
BACKUP_STALE_AFTER = timedelta(hours=27)
# PostgreSQL's write-ahead log alone may grow by half of this.
LEAST_FREE_MB = 500
MOST_NAMED = 5


@dataclass(frozen=True)
class Check:
    title: str
    """In English, as monitors read it."""
    ok: bool
    detail: str
    pending: bool = False
    """It has not failed, but there is nothing yet to rely on."""

    @property
    def label(self) -> str:
        return _(self.title)  # Marked elsewhere.


Finding = tuple[bool, str] | tuple[bool, str, bool]


def _check(title: str) -> Callable[[Callable[[], Finding]], Callable[[], Check]]:
    def decorate(find: Callable[[], Finding]) -> Callable[[], Check]:
        @wraps(find)
        def check() -> Check:
            try:
                return Check(title, *find())
            except (Error, redis.RedisError) as error:
                words = _("Redis does not answer (%(error)s).")
                if isinstance(error, Error):
                    words = _("The database does not answer (%(error)s).")
                return Check(title, False, words % {"error": first_line(error)})

        return check

    return decorate


@_check(gettext_noop("Database"))
def check_database() -> Finding:
    with connection.wrap_database_errors:
        # Kept connections go on working when the server can no longer take new ones.
        psycopg.connect(**connection.get_connection_params()).close()
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT split_part(current_setting('server_version'), ' ', 1),"
            " current_setting('transaction_read_only')::boolean"
        )
        version, read_only = cursor.fetchone()
    if read_only:
        return False, _("PostgreSQL %(version)s is read-only.") % {"version": version}
    if fault := why_names_cannot_be_compared():
        return False, fault
    return True, _("PostgreSQL %(version)s answers.") % {"version": version}


def why_names_cannot_be_compared() -> str:
    """Empty if they can. A server without ICU opens the club's tables, and fails only on this."""
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT " + Folded.template % {"expressions": "'A'"})
    except (NotSupportedError, ProgrammingError) as error:
        return _(
            "The database cannot compare names, so nobody can sign in (%(error)s). "
            "The club needs a PostgreSQL with ICU, and a database in UTF-8."
        ) % {"error": first_line(error)}
    return ""


@_check(gettext_noop("Redis"))
def check_redis() -> Finding:
    _redis(settings.REDIS_URL).ping()
    return True, _("It answers.")


@_check(gettext_noop("Sweep"))
def check_sweep() -> Finding:
    pulse = last_pulse()
    swept_at = pulse.sweep_at if pulse else None
    if swept_at and abs(timezone.now() - swept_at) < STALLED_AFTER:
        return True, _last_was(swept_at)
    if swept_at and swept_at > timezone.now():
        return False, _("The last lies in the future: this machine's clock is behind the worker's.")
    when = _last_was(swept_at) if swept_at else _("There has been none.")
    return False, " ".join(
        [when, _("The worker or beat is stalled. Clocks, bots and notices wait.")]
    )


@_check(gettext_noop("Saving"))
def check_saving() -> Finding:
    pulse = last_pulse()
    if pulse and pulse.unsaved:
        words = _("Moves cannot be saved, so all clocks are stopped: %(error)s")
        return False, words % {"error": pulse.unsaved}
    return True, _("No move is failing to be saved.")


@_check(gettext_noop("Disk"))
def check_disk() -> Finding:
    """The data folder's. That of a database elsewhere cannot be seen from here."""
    folder = next(
        path for path in (settings.HOME.path, *settings.HOME.path.parents) if path.exists()
    )
    free = shutil.disk_usage(folder).free // 10**6
    detail = _("%(size)s MB is free for the data folder.") % {"size": intcomma(free)}
    if free < LEAST_FREE_MB:
        return False, " ".join([detail, _("Make room: on a full disk no move can be saved.")])
    return True, detail


@_check(gettext_noop("Deadlines"))
def check_deadlines() -> Finding:
    due_at = oldest_overdue()
    if due_at is None:
        return True, _("None is overdue.")
    detail = _("The oldest is overdue by %(time)s.") % {"time": _ago(due_at)}
    return timezone.now() - due_at < OVERDUE_AFTER, detail


@_check(gettext_noop("Tournaments"))
def check_tournaments() -> Finding:
    stuck = stuck_tournaments().order_by("stuck_since")[:MOST_NAMED]
    if names := ", ".join(f"{each.name} ({each.get_absolute_url()})" for each in stuck):
        words = _("Cannot go on: %(names)s. The club tries every minute, and its log says why.")
        return False, words % {"names": names}
    return True, _("None is held up by a fault.")


@_check(gettext_noop("Notices"))
def check_notices() -> Finding:
    found = backlog()
    if found.host_fault:
        words = _(
            "The mail server refuses the club's mail. %(error)s "
            "Put it right, then send a test mail."
        )
        return False, words % {"error": found.host_fault}
    counts = {"unsent": found.unsent, "failed": found.failed}
    detail = _("%(unsent)d unsent, and %(failed)d failed in the last week.") % counts
    if found.oldest_unsent:
        detail += " " + _("The oldest has waited %(time)s.") % {"time": _ago(found.oldest_unsent)}
    if found.last_error and (found.unsent or found.failed):
        detail += " " + _("The last error: %(error)s") % {"error": found.last_error}
    if short := short_servers():
        return False, f"{about_quota(', '.join(short))} {detail}"
    return not found.oldest_unsent or timezone.now() - found.oldest_unsent < UNSENT_AFTER, detail


def about_quota(server: str) -> str:
    return _(
        "The whole club shares one daily quota at %(server)s, and today's is nearly or wholly "
        "used. Notices to it are held back until midnight UTC. If this happens often, ask some "
        "members to use email, push or another chat app."
    ) % {"server": server}


@_check(gettext_noop("Backups"))
def check_backups() -> Finding:
    if not settings.NIGHTLY_BACKUPS:
        return True, _("CARDCLUB_BACKUPS is off, so the club makes none by itself.")
    club = Club.objects.first() or Club()
    last = _last_was(club.backup_at) if club.backup_at else _("There has been none.")
    if club.backup_error:
        failure = _("The last attempt failed: %(error)s") % {"error": club.backup_error}
        return False, f"{last} {failure}"
    if club.backup_at is None:
        return True, _("The first is made within ten minutes of the club having a member."), True
    if timezone.now() - club.backup_at > BACKUP_STALE_AFTER:
        return False, " ".join([last, _("The worker should make one every night.")])
    return True, " ".join(
        [last, _("It is checked, and kept as %(file)s") % {"file": club.backup_file}]
    )


@_check(gettext_noop("Certificate"))
def check_certificate() -> Finding:
    reach = club_reach()
    steps = certificate.progress(reach, reach.url)
    if faults := [step.detail for step in steps if step.ok is False]:
        return False, faults[0]
    return True, steps.certificate.detail, steps.certificate.ok is None


def last_backup_age() -> int | None:
    """In seconds. None if there is no backup."""
    made_at = Club.objects.values_list("backup_at", flat=True).first()
    return max(0, int((timezone.now() - made_at).total_seconds())) if made_at else None


def playable_checks() -> list[Check]:
    """The checks that must pass for a match to be playable."""
    return _with_database(check_sweep, check_saving)


def all_checks() -> list[Check]:
    return [
        *_with_database(
            check_sweep,
            check_saving,
            check_deadlines,
            check_tournaments,
            check_notices,
            check_backups,
        ),
        check_disk(),
        *([check_certificate()] if club_reach().choice == DOMAIN else []),
    ]


def _with_database(*dependent: Callable[[], Check]) -> list[Check]:
    database = check_database()
    return [database, check_redis(), *(check() for check in dependent if database.ok)]


@cache
def _redis(url: str) -> redis.Redis:
    return redis.Redis.from_url(url, socket_connect_timeout=1, socket_timeout=2)


def _last_was(moment: datetime) -> str:
    return _("The last was %(time)s ago.") % {"time": _ago(moment)}


def _ago(moment: datetime) -> str:
    seconds = max(0, (timezone.now() - moment).total_seconds())
    return f"{seconds:.0f} s" if seconds < 120 else timesince(moment)


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
