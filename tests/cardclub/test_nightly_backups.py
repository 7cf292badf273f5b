"""The worker's backups, made of this test's own database by the real pg_dump."""

from datetime import UTC, date, datetime, timedelta

import pytest

from accounts.models import Member, Notice
from accounts.notices.kinds import words_for
from cardclub import nightly_backups
from cardclub.health import check_backups
from cardclub.hosting import backup
from cardclub.hosting.archive import read_archive, write_archive
from cardclub.nightly_backups import back_up_if_due, nights_to_keep

pytestmark = pytest.mark.django_db

NOON = datetime(2040, 3, 5, 12, tzinfo=UTC)


@pytest.fixture(autouse=True)
def folder(settings, tmp_path, time_machine):
    time_machine.move_to(NOON, tick=False)
    settings.BACKUP_FOLDER = tmp_path / "my backups"
    return settings.BACKUP_FOLDER


@pytest.fixture
def host():
    return Member.objects.create_superuser("Host", "host@example.org")


def nights(folder):
    return sorted(file.name[8:18] for file in folder.glob("nightly-*"))


def test_one_is_made_each_night_by_the_club_s_clock_and_a_missed_one_is_caught_up(
    host, folder, set_club, time_machine, client
):
    set_club(time_zone="Europe/Stockholm")
    assert check_backups().pending
    assert client.get("/healthz/full").json()["backup_age_seconds"] is None
    back_up_if_due()
    time_machine.move_to(NOON + timedelta(hours=13, minutes=59), tick=False)
    back_up_if_due()
    assert nights(folder) == ["2040-03-05"]
    assert "13\xa0hours" in check_backups().detail
    assert client.get("/healthz/full").json()["backup_age_seconds"] == 14 * 3600 - 60
    time_machine.shift(60)
    back_up_if_due()
    assert nights(folder) == ["2040-03-05", "2040-03-06"]

    time_machine.move_to(NOON + timedelta(days=4))
    assert not client.get("/healthz/full").json()["checks"]["backups"]
    back_up_if_due()
    assert (nights(folder)[-1], check_backups().ok) == ("2040-03-09", True)


def test_none_is_made_of_an_empty_club_or_when_they_are_off(folder, settings):
    back_up_if_due()
    Member.objects.create_user("Åsa")
    settings.NIGHTLY_BACKUPS = False
    back_up_if_due()
    assert not folder.exists()


def test_a_week_of_nights_and_four_weeks_before_them_are_kept():
    kept = set()
    for days in range(60):
        kept = nights_to_keep(kept | {date(2040, 1, 1) + timedelta(days)})
    assert [f"{night:%d %b}" for night in sorted(kept)] == [
        *("05 Feb", "12 Feb", "19 Feb", "22 Feb"),
        *(f"{day} Feb" for day in range(23, 30)),
    ]


def test_only_the_club_s_own_old_nightly_backups_are_deleted(host, folder, time_machine):
    back_up_if_due()
    (first,) = folder.iterdir()
    for day in range(1, 30):
        first.with_name(first.name.replace("03-05", f"02-{day:02}")).touch()
    others = [folder / "before-upgrade-2001.backup", folder / "nightly-2001-01-01-other1.backup"]
    for file in others:
        file.touch()
    time_machine.shift(timedelta(days=1))
    back_up_if_due()
    assert all(file.exists() for file in others)
    assert len(list(folder.iterdir())) == 11 + len(others)


def test_a_failure_is_told_once_tried_again_and_cleared(
    host, folder, settings, client, time_machine
):
    Member.objects.create_user("Åsa")
    settings.BACKUP_FOLDER = folder / "on a disk that is not there"
    for _attempt in range(2):
        back_up_if_due()
        time_machine.shift(3600)
    assert not check_backups().ok
    assert "not there cannot be used: No such file" in check_backups().detail
    (notice,) = Notice.objects.filter(channel="mail")
    assert (notice.member, words_for(notice).title) == (host, "The club’s backup failed")
    client.force_login(host)
    assert "backup failed" in client.get("/", headers={"Accept": "text/html"}).text

    folder.mkdir()
    back_up_if_due()
    assert check_backups().ok
    assert not Notice.objects.filter(state="waiting").exists()
    assert "backup failed" not in client.get("/", headers={"Accept": "text/html"}).text


def test_a_backup_that_cannot_be_read_back_does_not_count(host, folder, monkeypatch):
    def cut_short(file, manifest, secret, dump):
        dump.write_bytes(dump.read_bytes()[:-200])
        write_archive(file, manifest, secret, dump)

    monkeypatch.setattr(backup, "write_archive", cut_short)
    back_up_if_due()
    assert "cannot be read back" in check_backups().detail
    assert not list(folder.iterdir())


def test_a_backup_does_not_fill_the_disk(host, folder, monkeypatch):
    monkeypatch.setattr(nightly_backups, "SPARE_BYTES", 10**18)
    back_up_if_due()
    assert "MB free" in check_backups().detail
    assert not list(folder.iterdir())


def test_a_backup_holds_all_that_the_migrations_make(host, folder, tmp_path):
    """It lists tables, so a function, type or extension of ours would need a flag of its own."""
    back_up_if_due()
    ours, whole = tmp_path / "ours", tmp_path / "whole"
    programs = backup.find_dump_programs(read_archive(next(folder.iterdir()), ours)[0].postgres)
    backup._run(programs / "pg_dump", "--format=custom", f"--file={whole}")

    def contents(dump):
        lines = backup._read_dump(programs, dump, "--list").splitlines()
        return {line.split(maxsplit=3)[3] for line in lines if not line.startswith(";")}

    assert contents(ours) == contents(whole) != set()
