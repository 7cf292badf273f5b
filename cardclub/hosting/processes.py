"""The club's three kinds of process. `up` runs a web process, and a worker with its beat."""

import os
import resource
import sys
from contextlib import suppress
from dataclasses import dataclass
from typing import NoReturn

from cardclub.hosting.address import Address
from cardclub.hosting.child import Child
from cardclub.hosting.home import Home

# The largest socket message from a client. What the club sends has no limit.
LARGEST_MESSAGE = 16 * 1024
OPEN_FILES = 65536
BACKLOG = 1024
# Celery warns of root and of a group with no name, for the sake of pickle, which is not accepted.
ANY_USER = "ignore:You're running the worker with superuser,ignore:An entry for the specified gid"

# -P: modules in the current folder must not shadow the club's own.
PYTHON = (sys.executable, "-P", "-m")


@dataclass(frozen=True)
class Process:
    kind: str
    command: tuple[str, ...]

    def child(self, home: Home, name: str = "") -> Child:
        return Child(name or self.kind, home, self.command, self._environment(home))

    def replace_this_process(self, home: Home) -> NoReturn:
        os.execve(self.command[0], self.command, self._environment(home))

    def _environment(self, home: Home) -> dict[str, str]:
        return os.environ | {
            "CARDCLUB_HOME": str(home.path),
            "CARDCLUB_PROCESS": self.kind,
            "CELERY_SKIP_CHECKS": "1",
            # Else glibc keeps a heap for each thread, and fills every one.
            "MALLOC_ARENA_MAX": os.environ.get("MALLOC_ARENA_MAX", "1"),
            "PYTHONUNBUFFERED": "1",
            "PYTHONWARNINGS": os.environ.get("PYTHONWARNINGS", ANY_USER),
        }


def web(address: Address) -> Process:
    interface = address.host.replace(":", r"\:")
    return Process(
        "web",
        (
            *PYTHON,
            "cardclub.web.server",
            f"--endpoint=tcp:port={address.port}:interface={interface}:backlog={BACKLOG}",
            f"--websocket-max-message-size={LARGEST_MESSAGE}",
            f"--websocket-max-frame-size={LARGEST_MESSAGE}",
            "--verbosity=0",  # An access log would hold private links.
            "--no-server-name",
            "cardclub.asgi:application",
        ),
    )


def worker(*, with_beat: bool = False) -> Process:
    return Process("worker", (*PYTHON, "cardclub.worker", *["--with-beat"] * with_beat))


def beat() -> Process:
    return Process("beat", (*PYTHON, "celery", "--app=cardclub.celery", "--quiet", "beat"))


def allow_many_sockets() -> None:
    """Raise the limit on open files, which is often 1,024, for this process and its children."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
    if soft != resource.RLIM_INFINITY and soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
