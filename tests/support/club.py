"""A real `cardclub up`, on a data folder and a loopback port of its own."""

import json
import os
import pickle
import secrets
import signal
import socket
import subprocess
import sys
import threading
import time
import urllib.error
import urllib.request
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
PATIENCE = 180
PASSWORD = "a pair of kings"
CLUB_VARIABLES = {"DATABASE_URL", "REDIS_URL", "EMAIL_URL", "SECRET_KEY", "PORT"}
ROOMY_LIMITS = {
    "CARDCLUB_SIGNUPS_PER_HOUR": "100000",
    "CARDCLUB_SIGNINS_PER_MINUTE": "100000",
    "CARDCLUB_MESSAGES_PER_SECOND": "100000",
}
# Straight to loopback, whatever proxy the environment names.
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def is_club_variable(name):
    return name in CLUB_VARIABLES or name.startswith(("CARDCLUB_", "CELERY_", "PG"))


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, what="the condition", seconds=PATIENCE):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.05)
    return found


@dataclass(frozen=True)
class ClubMember:
    id: int
    name: str
    email: str
    password: str
    token: str
    cookie: str
    """A signed-in session's, as NAME=VALUE."""

    def cookies_with(self, csrf_token):
        name = self.cookie.partition("=")[0].replace("-session", "-csrf")
        return f"{self.cookie}; {name}={csrf_token}"

    def cookie_at(self, url):
        """For Playwright."""
        name, _, value = self.cookie.partition("=")
        return {"name": name, "value": value, "url": url}


class Club:
    def __init__(self, folder, env=None, *, port=None, command=None, flags=()):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.home = self.folder / "home"
        self.port = port or free_port()
        self.url = f"http://localhost:{self.port}"
        self.ws_url = f"ws://localhost:{self.port}"
        self.command = command or [sys.executable, "-m", "cardclub"]
        self.flags = flags
        self.env = {name: value for name, value in os.environ.items() if not is_club_variable(name)}
        self.env |= {"DJANGO_SETTINGS_MODULE": "cardclub.settings", "PORT": str(self.port)}
        # A given address counts as one to share, so pages offer their links on loopback too.
        self.env |= {"CARDCLUB_URL": self.url}
        self.env |= {"CARDCLUB_HOME": str(self.home), **ROOMY_LIMITS, **(env or {})}
        self.log = self.folder / "up.log"
        self.process = None
        self._inside = None
        self._one_question = threading.Lock()

    def start(self):
        opened = self.output().count("The club is open")
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [*self.command, "up", *self.flags],
                env=self.env,
                cwd=self.folder,
                stdout=log,
                stderr=log,
            )

        def ready():
            assert self.process.poll() is None, f"`up` ended:\n{self.output()}"
            return self.output().count("The club is open") > opened

        try:
            wait_until(ready, f"the club to open; see {self.log}")
        except BaseException:
            self.stop()
            raise
        return self

    def stop(self, how=signal.SIGTERM):
        """Returns the exit status of `up`."""
        if self._inside:
            self._inside.communicate()
            self._inside = None
        if self.process:
            self.process.send_signal(how)
            return self.process.wait(PATIENCE)
        return None

    def discard(self):
        """Stops a club that nobody will open again, without waiting for its work to be tidied."""
        if self.process and self.process.poll() is None:
            self.process.terminate()
            for child in ("web", "worker"):
                with suppress(FileNotFoundError, ProcessLookupError, PermissionError):
                    if group := self.pid(child):
                        os.killpg(group, signal.SIGKILL)
        self.stop()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def output(self):
        """All that the club has printed."""
        return self.log.read_text(errors="replace") if self.log.exists() else ""

    def pid(self, child):
        """Of postgres, valkey, web or worker. 0 for the instant in which it is rewritten."""
        return int((self.home / "run" / f"{child}.pid").read_text() or 0)

    def run(self, *arguments, check=True, env=None):
        """Run a `cardclub` command against this club."""
        done = subprocess.run(
            [*self.command, *map(str, arguments)],
            env=self.env | (env or {}),
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )
        assert not (check and done.returncode), done.stdout + done.stderr
        return done

    def call(self, function, /, *arguments, **keywords):
        """What a function returns when it runs with the club's settings and database.

        It runs in another process, so it must stand at the top level of a module.
        """
        question = pickle.dumps(partial(function, *arguments, **keywords))
        with self._one_question:
            self._inside = self._inside or subprocess.Popen(
                [sys.executable, "-m", "tests.support.inside"],
                env=self.env,
                cwd=CHECKOUT,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
            )
            pickle.dump(question, self._inside.stdin)
            self._inside.stdin.flush()
            error, result = pickle.load(self._inside.stdout)
        assert not error, error
        return result

    def member(self, name=None, **fields):
        """A new verified member. `fields` are the model's, such as is_staff or language."""
        from tests.support.inside import make_member

        name = name or f"Player{secrets.randbelow(10**8)}"
        made = self.call(make_member, name, PASSWORD, fields)
        return ClubMember(password=PASSWORD, **made)

    def empty(self):
        """Forgets every member, and so every match, while the club stays up."""
        from tests.support.inside import empty_club

        wait_until(lambda: self.call(empty_club), "the club to be emptied")

    def request(self, method, path, body=None, *, member=None, headers=None, port=None):
        """The status, and the answer as JSON if it is that, else as text. 0 if nobody listens."""
        headers = {"Content-Type": "application/json", **(headers or {})}
        if member:
            headers["Authorization"] = f"Bearer {member.token}"
        data = None if body is None else json.dumps(body).encode()
        address = f"http://127.0.0.1:{port or self.port}{path}"
        try:
            answer = DIRECT.open(urllib.request.Request(address, data, headers, method=method))
        except urllib.error.HTTPError as refusal:
            answer = refusal
        except OSError as error:
            return 0, str(error)
        with answer:
            text = answer.read().decode(errors="replace")
        is_json = answer.headers.get_content_type() == "application/json"
        return answer.status, json.loads(text) if is_json and text else text

    def api(self, member, method, path, body=None):
        """Call /api/v1 + `path`, which must succeed."""
        status, answer = self.request(method, f"/api/v1{path}", body, member=member)
        assert 200 <= status < 300, (status, answer)
        return answer

    def is_healthy(self):
        return self.request("GET", "/healthz")[0] == 200
