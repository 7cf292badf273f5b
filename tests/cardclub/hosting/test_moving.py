"""A club that was founded on the system's PostgreSQL, which is then gone."""

import json
import signal
import sys

import pytest

from cardclub.hosting.home import Home
from cardclub.hosting.postgres import cluster_version
from cardclub.hosting.programs import DOWNLOADED_POSTGRES
from tests.upgrades.__main__ import KEPT

pytestmark = pytest.mark.drill

KILL = "os.kill(os.getpid(), 9)"


def without_installed_postgres(*statements):
    program = [
        "import os, pathlib, django; from cardclub import cli; django.setup()",
        "from cardclub.hosting import backup, programs",
        "programs._folders_with = lambda *_: []",
        *statements,
        "cli.main()",
    ]
    return [sys.executable, "-uc", "\n".join(program)]


def test_a_club_moves_to_a_postgresql_that_works_and_no_failure_loses_it(make_club):
    club = make_club(start=False)
    club.run("restore", KEPT / "0.2.0.backup")
    home = Home(club.home)
    old, owner = cluster_version(home), home.postgres.stat().st_uid
    if old >= DOWNLOADED_POSTGRES:
        pytest.skip(
            "This needs a system whose PostgreSQL is older than the one that is downloaded."
        )

    club.command = without_installed_postgres(
        "backup._load = lambda at, *_, **__: backup._run(at / 'pg_restore', [os.devnull])"
    )
    assert "its data is as it was. pg_restore failed" in club.run("up", check=False).stderr
    assert cluster_version(home) == old
    club.run("backup", "still.backup")

    # Between the two renames, the folder has no database in its usual place.
    club.command = without_installed_postgres(
        "rename = pathlib.Path.rename",
        f"pathlib.Path.rename = lambda a, b: {KILL} if b.name == 'postgres' else rename(a, b)",
    )
    assert club.run("up", check=False).returncode == -signal.SIGKILL
    assert not home.postgres.exists()

    club.command = without_installed_postgres()
    club.start()
    assert f"The club has moved to PostgreSQL {DOWNLOADED_POSTGRES}." in club.output()
    assert home.postgres.stat().st_uid == owner
    assert not home.replaced_postgres.exists()
    assert len(list(home.backups.glob("before-upgrade-*"))) == 1

    kept = json.loads((KEPT / "0.2.0.json").read_text())
    token = {"Authorization": f"Bearer {kept['token']}"}
    _, history = club.request("GET", "/api/v1/me/matches?status=finished", headers=token)
    assert {match["id"] for match in history["matches"]} & set(kept["matches"])
    assert "Created" not in club.run("member", "DEMO LÉO").stdout
