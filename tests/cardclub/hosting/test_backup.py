"""Backups of a real club, restored into private and outside databases, and upgrades."""

import re
import signal
import subprocess
import sys
from io import BytesIO
from unittest import mock

import psycopg
import pytest
import time_machine
from django.conf import settings

from accounts.models import PushKey
from accounts.notices.push_key import public_key
from cardclub.hosting.archive import read_archive
from cardclub.hosting.backup import back_up
from cardclub.nightly_backups import back_up_if_due
from tests.support.club import wait_until
from tests.upgrades.__main__ import KEPT

pytestmark = pytest.mark.drill

UNDO_A_MIGRATION = "DROP TABLE mfa_authenticator; DELETE FROM django_migrations WHERE app = 'mfa'"
ADD_WHAT_A_PROVIDER_WOULD = """
    CREATE SCHEMA provider;
    CREATE EXTENSION pg_trgm SCHEMA provider;
    CREATE TABLE provider.audit (line text)
"""


def push_keys():
    return list(PushKey.objects.values_list())


def query(club, statements):
    """The first column of the first statement's rows, in the club's outside database."""
    with psycopg.connect(club.env["DATABASE_URL"]) as database:
        cursor = database.execute(statements)
        return [row[0] for row in cursor] if cursor.description else None


@pytest.fixture(scope="module")
def saved(club, tmp_path_factory):
    """A backup taken in mid-match."""
    players = [club.member(), club.member()]
    table = {"game": "stop-the-bus", "seats": 2, "pace": "correspondence", "turn_seconds": 86400}
    path = f"/matches/{club.api(players[0], 'POST', '/matches', table)['id']}"
    club.api(players[1], "POST", f"{path}/join")
    cookie = {"Cookie": players[0].cookie}
    club.call(public_key)
    file = tmp_path_factory.mktemp("backups") / "my club.backup"
    club.run("backup", file)
    return file, players, path, cookie


def test_a_restored_club_is_the_same_club(club, make_club, saved):
    file, players, path, cookie = saved
    twin = make_club(start=False)
    assert re.search(r"on \d+ \w+ \d{4}, \d\d:\d\d \(UTC\)", twin.run("restore", file).stdout)
    refusal = twin.run("restore", file, check=False)
    assert refusal.returncode == 1
    assert "already holds a club" in refusal.stderr

    twin.start()
    assert twin.call(push_keys) == club.call(push_keys) != []
    assert players[0].email in twin.request("GET", "/settings/address/", headers=cookie)[1]
    for player in players:
        assert twin.api(player, "GET", path)["view"] == club.api(player, "GET", path)["view"]
    mover, match = next((p, m) for p in players if (m := twin.api(p, "GET", path))["legal"])
    move = {"move": match["legal"][0], "step": match["step"], "key": "after the restore"}
    twin.api(mover, "POST", f"{path}/moves", move)
    assert twin.api(mover, "GET", path)["step"] > match["step"]


def test_an_outside_database_is_restored_and_backed_up_before_an_upgrade(
    make_club, new_database, saved
):
    file, *_ = saved
    outside = make_club({"DATABASE_URL": new_database()}, start=False)
    outside.run("restore", file)
    assert "already has tables" in outside.run("restore", file, check=False).stderr

    query(outside, UNDO_A_MIGRATION)
    applied = sorted(query(outside, "SELECT app || '.' || name FROM django_migrations"))
    assert "now up to date" in outside.run("upgrade").stdout
    (backup,) = (outside.home / "backups").iterdir()
    assert read_archive(backup, BytesIO())[0].migrations == applied


def back_up_as_the_first_release_did(file):
    with mock.patch("cardclub.hosting.backup._what_is_ours", list):
        back_up(settings.HOME, file)


def test_a_managed_database_is_restored_into_another(make_club, new_database, saved):
    file, players, *_ = saved
    managed = make_club({"DATABASE_URL": new_database()}, start=False)
    query(managed, ADD_WHAT_A_PROVIDER_WOULD)
    managed.run("restore", file)
    ours, whole = managed.folder / "ours.backup", managed.folder / "whole.backup"
    managed.run("backup", ours)
    managed.call(back_up_as_the_first_release_did, whole)
    for backup, has_more in ((ours, False), (whole, True)):
        read_archive(backup, dump := BytesIO())
        assert (b"pg_trgm" in dump.getvalue()) == has_more
        other = make_club({"DATABASE_URL": new_database()}, start=False)
        query(other, ADD_WHAT_A_PROVIDER_WOULD)
        other.run("restore", backup)
        assert set(query(other, "SELECT name FROM accounts_member")) >= {p.name for p in players}


def run_until_killed(club, where, *arguments):
    """Runs a command that gets SIGKILL as it calls the function `where`."""
    program = (
        "import os, django; from unittest import mock; from cardclub.cli import main;"
        f"django.setup(); mock.patch({where!r}, lambda *a, **k: os.kill(os.getpid(), 9)).start();"
        "main()"
    )
    command = [sys.executable, "-uc", program, *arguments]
    done = subprocess.run(command, env=club.env, capture_output=True, text=True)
    assert done.returncode == -signal.SIGKILL, done.stderr
    return done.stdout


def test_a_killed_upgrade_changes_nothing_and_has_one_backup(make_club, new_database):
    old = make_club({"DATABASE_URL": new_database()}, start=False)
    old.run("restore", KEPT / "0.1.0.backup")
    applied = "SELECT app || '.' || name FROM django_migrations"
    before = sorted(query(old, applied))
    # The first kill falls within a migration, and the second after the last one.
    said = [
        run_until_killed(old, where, "upgrade")
        for where in (
            "django.db.migrations.operations.RunSQL.database_forwards",
            "django.core.management.commands.migrate.emit_post_migrate_signal",
        )
    ]
    assert sorted(query(old, applied)) == before
    query(old, "UPDATE auth_permission SET name = 'played on' WHERE id = 1")
    said.append(old.run("upgrade").stdout)

    (backup,) = (old.home / "backups").iterdir()
    assert all(str(backup) in words for words in said)
    back = make_club({"DATABASE_URL": new_database()}, start=False)
    back.run("restore", backup)
    assert sorted(query(back, applied)) == before
    assert query(back, "SELECT name FROM auth_permission WHERE id = 1") == ["played on"]

    first = backup.read_bytes()
    query(old, UNDO_A_MIGRATION)
    old.run("upgrade")
    assert (len(list(backup.parent.iterdir())), backup.read_bytes()) == (2, first)


def test_a_killed_restore_or_backup_leaves_no_copy_of_the_club(make_club, saved, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    twin = make_club({"TMPDIR": str(scratch)}, start=False)
    run_until_killed(twin, "cardclub.hosting.home.Home.store_secret", "restore", saved[0])
    assert not list(scratch.iterdir())
    wait_until(lambda: not list(twin.home.rglob("postmaster.pid")), "PostgreSQL to stop")
    twin.run("member", "Åsa")
    assert not (twin.home / "run" / "restoring").exists()

    file = scratch / "club.backup"
    run_until_killed(twin, "cardclub.hosting.backup._read_dump", "backup", file)
    assert not list(scratch.iterdir())
    run_until_killed(twin, "cardclub.hosting.backup.is_whole", "backup", file)
    twin.run("backup", file)
    assert list(scratch.iterdir()) == [file]


def back_up_on(*days):
    for day in days:
        with time_machine.travel(f"2040-03-{day:02}T12:00:00+00:00"):
            back_up_if_due()


def test_last_night_s_backup_outlives_a_restore_of_the_night_before(
    make_club, new_database, saved, tmp_path
):
    folder = tmp_path / "backups"
    first, second = (
        make_club(
            {"DATABASE_URL": new_database(), "CARDCLUB_BACKUP_FOLDER": str(folder)}, start=False
        )
        for _club in range(2)
    )
    first.run("restore", saved[0])
    first.call(back_up_on, 1, 2)
    earlier, last = sorted(folder.iterdir())
    held = last.read_bytes()

    second.run("restore", earlier)
    second.start()
    wait_until(lambda: len(list(folder.glob("nightly-*"))) == 3, "the restored club's backup")
    assert "may hold data that the club lacks" in second.output()
    doctor = second.run("doctor", check=False).stdout
    listed = doctor.partition("another copy of it made them.\n")[2].splitlines()[0]
    assert listed.strip().startswith("2 March 2040") and listed.endswith(str(last))
    assert str(earlier) not in doctor
    second.stop()
    second.call(back_up_on, *range(2, 11))
    assert (last.read_bytes(), earlier.exists()) == (held, False)
