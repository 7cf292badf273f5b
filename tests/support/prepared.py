"""A migrated PostgreSQL data folder, made once for each set of migrations and then copied."""

import fcntl
import hashlib
import shutil
import tempfile
import time
from functools import cache
from pathlib import Path

from cardclub.hosting.downloads import downloads_folder
from cardclub.hosting.home import Home
from cardclub.hosting.postgres import Postgres
from tests.support.club import CHECKOUT, Club

MADE_FROM = [
    "accounts/**/migrations/*.py",
    "cardclub/**/migrations/*.py",
    "games/**/migrations/*.py",
    "cardclub/hosting/postgres.py",
    "constraints.txt",
    "tests/support/prepared.py",
]
# A test's data need not outlast a power cut.
NEED_NOT_LAST = "fsync = off\nfull_page_writes = off\n"
KEPT_SECONDS = 24 * 3600


def prepare(path):
    """Gives a new data folder its database, as the first `cardclub up` would."""
    home = Home(path)
    home.create()
    shutil.copytree(_template(), home.postgres, copy_function=shutil.copyfile)


@cache
def _template():
    folder = downloads_folder() / "test-databases"
    folder.mkdir(parents=True, exist_ok=True)
    template = folder / _fingerprint(Postgres(Home(folder)).programs)
    with (folder / "lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not template.exists():
            _make(template)
        template.touch()
        for other in folder.iterdir():
            if other.is_dir() and other.stat().st_mtime < time.time() - KEPT_SECONDS:
                shutil.rmtree(other)
    return template


def _fingerprint(programs):
    digest = hashlib.sha256(f"{programs} {(programs / 'postgres').stat().st_mtime}".encode())
    for file in sorted(file for pattern in MADE_FROM for file in CHECKOUT.glob(pattern)):
        digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()[:16]


def _make(template):
    with (
        tempfile.TemporaryDirectory() as scratch,
        tempfile.TemporaryDirectory(dir=template.parent) as beside,
    ):
        club, draft = Club(scratch), Path(beside, "draft")
        club.run("upgrade")
        shutil.copytree(Home(club.home).postgres, draft)
        (draft / "postgresql.auto.conf").write_text(NEED_NOT_LAST)
        draft.replace(template)
