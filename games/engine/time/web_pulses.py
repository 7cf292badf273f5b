"""Each web process's own pulse, so that the loss of one among several is an outage too.

Only processes are watched, never sockets, so a player gains nothing by dropping theirs.
"""

from datetime import datetime, timedelta

from accounts.prepared import prepared
from games.engine.time.timing import as_datetime
from games.models import Pulse

# A process that hangs, or whose machine is gone, closes no socket. Its pages leave after this long.
PAGES_PATIENCE = timedelta(seconds=15)

_CONNECTED = "SELECT pid FROM pg_stat_activity WHERE pid = ANY(%(backends)s)"


def oldest(pulse: Pulse) -> datetime:
    """The time until which every web process is known to have been running."""
    return min([pulse.web_at, *(as_datetime(web["at"]) for web in pulse.webs.values())])


def note(pulse: Pulse, process: str, now: datetime, backend: int, *, is_watched: bool) -> None:
    """`backend` is PostgreSQL's id for a connection that the process keeps open."""
    if is_watched:
        pulse.webs[process] = {"at": now.timestamp(), "backend": backend}
    else:
        pulse.webs.pop(process, None)


def drop_gone(pulse: Pulse, now: datetime, late_before: datetime) -> bool:
    """Forgets the late processes that their pages have left. Returns whether there were any.

    A process that has lost its connection has died, which closed its sockets too.
    """
    late = {name: web for name, web in pulse.webs.items() if as_datetime(web["at"]) < late_before}
    if not late:
        return False
    connected = prepared(_CONNECTED, {"backends": [web["backend"] for web in late.values()]})
    gone = [
        name
        for name, web in late.items()
        if (web["backend"],) not in connected or now - as_datetime(web["at"]) > PAGES_PATIENCE
    ]
    for name in gone:
        del pulse.webs[name]
    return bool(gone)


def move_back(pulse: Pulse, step: timedelta) -> None:
    for web in pulse.webs.values():
        web["at"] -= step.total_seconds()
