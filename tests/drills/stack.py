"""A club with two web processes, two workers and two beats, and the ways to hurt it."""

import os
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from http.client import HTTPException
from pathlib import Path

import psycopg

from cardclub.hosting.home import Home
from cardclub.hosting.postgres import private_url
from tests.support.club import free_port, wait_until

# Time for every process to read the order, so that all step at one moment.
NOTICE_OF_A_STEP = 2
# How late one of them may be even so, on a busy machine.
STRAGGLING = 0.5


class WallClock:
    """The time as the club's processes see it. The machine's own clock is left alone."""

    def __init__(self, folder):
        self.order, self.offset = folder / "clock", 0
        self.order.write_text("0 0")
        paths = [str(Path(__file__).with_name("wall_clock")), os.environ.get("PYTHONPATH")]
        self.environment = {
            "DRILL_CLOCK": str(self.order),
            "PYTHONPATH": os.pathsep.join(filter(None, paths)),
        }

    def order_step(self, seconds):
        self.offset += seconds
        draft = self.order.with_suffix(".new")
        draft.write_text(f"{time.monotonic() + NOTICE_OF_A_STEP} {self.offset}")
        draft.replace(self.order)


class Stack:
    """`cardclub up` runs one of each, and restarts them. The second of each is run from here."""

    def __init__(self, club, mail, clock):
        self.club, self.mail, self.clock = club, mail, clock
        self.ports = [club.port, free_port()]
        self.seconds = {}
        self.worker_deaths = 0

    def __enter__(self):
        for kind in ("web", "worker", "beat"):
            self._start_second(kind)
        self.wait_until_whole()
        return self

    def __exit__(self, *_):
        for process in self.seconds.values():
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def wait_until_whole(self):
        for port in self.ports:
            wait_until(lambda at=port: self.club.request("GET", "/healthz", port=at)[0] == 200)

    def ask(self, method, path, **how):
        """The status and JSON of the first web process that answers, or 0 and None."""
        for port in self.ports:
            with suppress(OSError, HTTPException, ValueError):  # It was killed as it answered.
                status, answer = self.club.request(method, path, port=port, **how)
                if 0 < status < 500 and isinstance(answer, dict):
                    return status, answer
        return 0, None

    @contextmanager
    def without(self, *names):
        """kill -9 for each, such as "web" or "web 2". They come back when the block ends."""
        self.club.process.send_signal(signal.SIGSTOP)  # Or `up` would restart them at once.
        try:
            for name in names:
                pid = self.seconds[name].pid if name in self.seconds else self.club.pid(name)
                with suppress(ProcessLookupError):
                    if pid:
                        os.killpg(pid, signal.SIGKILL)
                self.worker_deaths += name.startswith("worker")
            yield
        finally:
            self.club.process.send_signal(signal.SIGCONT)
            for name in set(names) & set(self.seconds):
                self.seconds[name].wait()
                self._start_second(name.removesuffix(" 2"))

    def kill(self, *names, seconds=1):
        with self.without(*names):
            time.sleep(seconds)

    def step_clock(self, seconds):
        """Nobody may pulse while the processes disagree, which on a real machine they never do."""
        with psycopg.connect(private_url(Home(self.club.home))) as database:
            self.clock.order_step(seconds)
            time.sleep(NOTICE_OF_A_STEP - STRAGGLING)
            database.execute("SELECT FROM games_pulse FOR UPDATE")
            time.sleep(2 * STRAGGLING)
        time.sleep(1)

    def stop_mail(self, seconds):
        self.mail.stop()
        time.sleep(seconds)
        self.mail.start()

    def _start_second(self, kind):
        flags = ["--port", str(self.ports[1])] if kind == "web" else []
        with self.club.log.open("ab") as log:
            self.seconds[f"{kind} 2"] = subprocess.Popen(
                [*self.club.command, kind, *flags],
                env=self.club.env,
                cwd=self.club.folder,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
