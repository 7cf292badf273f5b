"""A club of the first release, which benchmarks compare with in the same run."""

import inspect
import json
import secrets
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager

from cardclub.hosting.downloads import COMPLETE, downloads_folder
from tests.support.club import CHECKOUT, PASSWORD, Club, ClubMember

COMMIT = "0025691"


def installed_release():
    """The release's source, with a `.venv` of the versions that it pinned. Made once."""
    source = downloads_folder() / f"release-{COMMIT}"
    if (source / COMPLETE).exists():
        return source
    archive = _archive()
    print(f"Installing {COMMIT} into {source} (first time only)...", flush=True)
    shutil.rmtree(source, ignore_errors=True)
    source.mkdir(parents=True)
    subprocess.run(["tar", "-x"], input=archive, cwd=source, check=True)
    subprocess.run([sys.executable, "-I", "-m", "venv", ".venv"], cwd=source, check=True)
    pip = [source / ".venv/bin/python", "-I", "-m", "pip", "--disable-pip-version-check"]
    install = ["install", "--quiet", "--constraint", "constraints.txt", "--editable", "."]
    subprocess.run([*pip, *install], cwd=source, check=True)
    (source / COMPLETE).touch()
    return source


def _archive():
    if not shutil.which("git"):
        raise SystemExit(f"Comparing with {COMMIT} needs git. Install it, or leave out this part.")
    done = subprocess.run(["git", "archive", COMMIT], cwd=CHECKOUT, capture_output=True)
    if done.returncode:
        raise SystemExit(
            f"This checkout lacks the commit {COMMIT} ({done.stderr.decode().strip()}). "
            "Use a clone with the whole history, or leave out this part."
        )
    return done.stdout


class ReleasedClub(Club):
    """Runs the release's own code, in its own environment."""

    def __init__(self, folder, env=None):
        self.source = installed_release()
        self.interpreter = str(self.source / ".venv/bin/python")
        env = {"PYTHONPATH": str(self.source), **(env or {})}
        super().__init__(folder, env, command=[self.interpreter, "-m", "cardclub"])

    def call(self, function, /, **keywords):
        """The function's file may import only what the release has too."""
        file, name = inspect.getfile(inspect.unwrap(function)), function.__name__
        code = "import runpy; result = runpy.run_path(file)[name](**keywords)"
        return self.python(code, file=file, name=name, keywords=keywords)

    def python(self, code, **names):
        """What the code assigns to `result`. The names and the result travel as JSON.

        The code may import the release's own `tests.support`.
        """
        with self._one_question:
            self._inside = self._inside or subprocess.Popen(
                [self.interpreter, "-m", "tests.support.inside"],
                env=self.env,
                cwd=self.source,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
            )
            print(json.dumps([code, names]), file=self._inside.stdin, flush=True)
            error, result = json.loads(self._inside.stdout.readline())
        assert not error, error
        return result

    def member(self, name=None, **fields):
        made = self.python(
            "result = make_member(name, password, fields)",
            name=name or f"Player{secrets.randbelow(10**8)}",
            password=PASSWORD,
            fields=fields,
        )
        return ClubMember(password=PASSWORD, **made)


@contextmanager
def released_club(env=None):
    """A running `ReleasedClub` in a temporary folder."""
    with (
        tempfile.TemporaryDirectory(prefix="cardclub-release-") as folder,
        ReleasedClub(folder, env) as club,
    ):
        yield club
