"""Backups of a real club, restored into private and outside databases, and upgrades."""

from unittest import mock

import psycopg
import pytest
from django.conf import settings

from accounts.models import PushKey
from accounts.notices.push_key import public_key
from cardclub.hosting.archive import read_archive
from cardclub.hosting.backup import back_up

pytestmark = pytest.mark.drill

UNDO_A_MIGRATION = "DROP TABLE django_admin_log; DELETE FROM django_migrations WHERE app = 'admin'"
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
    cookie = {"Cookie": f"sessionid={players[0].session}"}
    club.call(public_key)
    file = tmp_path_factory.mktemp("backups") / "my club.backup"
    club.run("backup", file)
    return file, players, path, cookie


def test_a_restored_club_is_the_same_club(club, make_club, saved):
    file, players, path, cookie = saved
    twin = make_club(start=False)
    twin.run("restore", file)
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
    assert read_archive(backup, outside.folder / "dump")[0].migrations == applied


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
        read_archive(backup, dump := managed.folder / "dump")
        assert (b"pg_trgm" in dump.read_bytes()) == has_more
        other = make_club({"DATABASE_URL": new_database()}, start=False)
        query(other, ADD_WHAT_A_PROVIDER_WOULD)
        other.run("restore", backup)
        assert set(query(other, "SELECT name FROM accounts_member")) >= {p.name for p in players}
