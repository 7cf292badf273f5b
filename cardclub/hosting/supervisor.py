"""Restarts child processes that die."""

import signal
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from cardclub.hosting.child import Child
from cardclub.hosting.problems import HostingProblem
from cardclub.hosting.server import Server

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
SETTLED_AFTER = 10.0
LONGEST_PAUSE = 4.0
ASK_SERVERS_EVERY = 10.0
LONGEST_SILENCE = 60.0
# For the children together. Docker kills after 10 s, and PostgreSQL must have closed by then.
FINISH_SECONDS = 5.0


@dataclass
class _Watch:
    child: Child
    started_at: float
    pause: float = 0.0
    restart_at: float | None = None
    asked_at: float = 0.0
    silent_since: float | None = None
    has_answered: bool = False


class Supervisor:
    """Restarts a child that exits: at once, or with exponential back-off if it keeps exiting."""

    def __init__(self, children: Sequence[Child], say: Callable[[str], object]) -> None:
        self.watches = [_Watch(child, time.monotonic()) for child in children]
        self.say = say

    def tend(self) -> None:
        for watch in self.watches:
            if not watch.child.running:
                self._revive(watch, time.monotonic())
            elif isinstance(watch.child, Server):
                self._ask(watch, watch.child, time.monotonic())

    def _ask(self, watch: _Watch, server: Server, now: float) -> None:
        """Ends a server that has stopped taking connections. One in recovery is left alone."""
        if now - watch.asked_at < ASK_SERVERS_EVERY:
            return
        watch.asked_at = now
        if server.answers():
            watch.has_answered, watch.silent_since = True, None
        elif watch.has_answered:
            watch.silent_since = watch.silent_since or now
            if now - watch.silent_since >= LONGEST_SILENCE:
                self.say(f"The {server.name} server takes no connections.")
                server.kill()

    def _revive(self, watch: _Watch, now: float) -> None:
        if watch.restart_at is None:
            watch.child.kill()
            watch.has_answered, watch.silent_since = False, None
            settled = now - watch.started_at > SETTLED_AFTER
            watch.pause = 0 if settled else min(2 * watch.pause + 0.25, LONGEST_PAUSE)
            watch.restart_at = now + watch.pause
            self.say(f"The {watch.child.name} process stopped, and is being restarted.")
        if now >= watch.restart_at:
            watch.started_at, watch.restart_at = now, None
            try:
                watch.child.start()
            except (HostingProblem, OSError) as problem:
                self.say(str(problem))


@contextmanager
def started(children: Sequence[Child]) -> Iterator[None]:
    try:
        for child in children:
            child.start()
        yield
    finally:
        for child in children:
            child.ask_to_stop()
        deadline = time.monotonic() + FINISH_SECONDS
        for child in children:
            child.wait_until_stopped(deadline - time.monotonic())


def interrupt_on_signals() -> None:
    """Turns the first stop signal into KeyboardInterrupt, and ignores later ones during cleanup."""

    def interrupt(*_: object) -> None:
        for number in STOP_SIGNALS:
            signal.signal(number, lambda *_: None)
        raise KeyboardInterrupt

    for number in STOP_SIGNALS:
        ignored_by_nohup = number == signal.SIGHUP and signal.getsignal(number) == signal.SIG_IGN
        if not ignored_by_nohup:
            signal.signal(number, interrupt)
