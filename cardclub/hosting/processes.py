"""The club's three kinds of process. `up` supervises one of each; the commands run one alone."""

import os
import resource
import sys
from contextlib import suppress
from dataclasses import dataclass
from typing import NoReturn

from cardclub.hosting.address import Address
from cardclub.hosting.child import Child
from cardclub.hosting.home import Home

# From a client. What the club sends has no limit.
LARGEST_MESSAGE = 16 * 1024
# Each kind of work that can pile up takes one slot at most: see docs/programmers/architecture.md.
WORKER_SLOTS = 5
OPEN_FILES = 65536

# -P: modules in the current folder must not stand in for the club's own.
PYTHON = (sys.executable, "-P", "-m")
CELERY = (*PYTHON, "celery", "--app=cardclub.celery", "--quiet")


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
            "PYTHONUNBUFFERED": "1",
            "PYTHONWARNINGS": os.environ.get(
                "PYTHONWARNINGS", "ignore:You're running the worker with superuser"
            ),
        }


def web(address: Address) -> Process:
    interface = address.host.replace(":", r"\:")
    return Process(
        "web",
        (
            *PYTHON,
            "cardclub.web.server",
            f"--endpoint=tcp:port={address.port}:interface={interface}:backlog=1024",
            f"--websocket-max-message-size={LARGEST_MESSAGE}",
            f"--websocket-max-frame-size={LARGEST_MESSAGE}",
            "--verbosity=0",  # An access log would hold private links.
            "--no-server-name",
            "cardclub.asgi:application",
        ),
    )


def worker() -> Process:
    quiet = ("--without-gossip", "--without-mingle", "--without-heartbeat")
    return Process("worker", (*CELERY, "worker", f"--concurrency={WORKER_SLOTS}", *quiet))


def beat() -> Process:
    return Process("beat", (*CELERY, "beat"))


def allow_many_sockets() -> None:
    """Raise the limit on open files, which is often 1,024, for this process and its children."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
    if soft != resource.RLIM_INFINITY and soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
