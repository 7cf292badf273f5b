"""One supervised process.

A child and everything that it forks inherit a lock on its pid file. So "is any of it still alive?"
has an exact answer, even after the supervisor was killed or the pid was reused.
"""

import ctypes
import fcntl
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, Any

from cardclub.hosting.home import Home
from cardclub.hosting.problems import HostingProblem

PR_SET_PDEATHSIG = 1
STOP_SECONDS = 10.0


class Child:
    stop_signal = signal.SIGTERM

    def __init__(
        self,
        name: str,
        home: Home,
        command: Sequence[str | Path] = (),
        environment: Mapping[str, str] | None = None,
    ) -> None:
        self.name = name
        self.home = home
        self.command = command
        self.environment = environment
        self.pid_file = home.run / f"{name}.pid"
        self.process: subprocess.Popen[bytes] | None = None

    @property
    def running(self) -> bool:
        return self.process is not None and self.process.poll() is None

    def start(self) -> None:
        self.spawn(self.command, env=self.environment)

    def spawn(self, command: Sequence[str | Path], **options: Any) -> None:
        """Starts the process. The calling thread must outlive it, or Linux stops it too."""
        with self.pid_file.open("a+") as lock:
            self._take_over(lock)
            self.process = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                pass_fds=(lock.fileno(), *options.pop("pass_fds", ())),
                # A separate session does not get Ctrl-C, so the supervisor can stop children in
                # order.
                start_new_session=True,
                preexec_fn=when_orphaned(self.stop_signal),
                **options,
            )
            lock.truncate(0)
            lock.write(f"{self.process.pid}\n")

    def ask_to_stop(self) -> None:
        if self.process:
            self.process.send_signal(self.stop_signal)

    def wait_until_stopped(self, seconds: float = STOP_SECONDS) -> None:
        if not self.process:
            return
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(seconds)
        self.kill()

    def stop(self) -> None:
        self.ask_to_stop()
        self.wait_until_stopped()

    def kill(self) -> None:
        """End the child and what it forked, at once."""
        if not self.process:
            return
        self.process.kill()
        self.process.wait()
        with suppress(FileNotFoundError), self.pid_file.open() as lock:
            if not _try_lock(lock):
                _signal_group(self.process.pid, signal.SIGKILL)

    def after_predecessor(self, pid: int) -> None:
        """Tidy up after the last process of this name, which is known to be gone."""

    def _take_over(self, lock: IO[str]) -> None:
        lock.seek(0)
        written = lock.read().strip()
        pid = int(written) if written.isdecimal() else 0
        for how in (self.stop_signal, signal.SIGKILL):
            if pid and not _try_lock(lock):
                _signal_group(pid, how)
            if wait_for(partial(_try_lock, lock), STOP_SECONDS / 2):
                self.after_predecessor(pid)
                return
        raise HostingProblem(
            f"An earlier {self.name} of this club (process {pid}) will not stop: "
            "end it and try again."
        )


def wait_for(condition: Callable[[], object], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.02)
    return True


def _try_lock(file: IO[str]) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _signal_group(leader: int, how: signal.Signals) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, how)


def when_orphaned(how: signal.Signals) -> Callable[[], object] | None:
    """On Linux, has the child signalled when its supervisor dies.

    On other systems, the next start stops such a child.
    """
    if sys.platform != "linux":
        return None
    return partial(ctypes.CDLL(None).prctl, PR_SET_PDEATHSIG, int(how))
