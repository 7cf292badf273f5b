"""The worker's backups, made of this test's own database by the real pg_dump."""

import os
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryFile

import pytest
from django.core.management import call_command
from django.db import transaction

from accounts.models import Member, Notice
from accounts.notices.kinds import words_for
from cardclub import nightly_backups
from cardclub.health import check_backups
from cardclub.hosting import backup
from cardclub.hosting.archive import read_archive
from cardclub.hosting.home import Home
from cardclub.nightly_backups import WHY_KEPT, back_up_if_due, files_to_keep, kept_backups
from tests.upgrades.__main__ import KEPT

pytestmark = pytest.mark.django_db

NOON = datetime(2040, 3, 5, 12, tzinfo=UTC)


@pytest.fixture(autouse=True)
def folder(settings, tmp_path, time_machine):
    time_machine.move_to(NOON, tick=False)
    settings.HOME = Home(tmp_path / "home")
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
    kept = []
    for days in range(60):
        new = Path(f"nightly-{date(2040, 1, 1) + timedelta(days)}-abcdef.backup")
        kept = sorted(files_to_keep([new, *kept]), reverse=True)
    assert [f"{date.fromisoformat(file.name[8:18]):%d %b}" for file in reversed(kept)] == [
        *("05 Feb", "12 Feb", "19 Feb", "22 Feb"),
        *(f"{day} Feb" for day in range(23, 30)),
    ]


@pytest.fixture
def pass_nights(time_machine, monkeypatch):
    """Keeps two nights and one week, so that a few backups go through a whole rotation."""
    monkeypatch.setattr(nightly_backups, "NIGHTS_KEPT", 2)
    monkeypatch.setattr(nightly_backups, "WEEKS_KEPT", 1)

    def after(*steps_in_days):
        for days in steps_in_days:
            time_machine.shift(timedelta(days))
            back_up_if_due()

    return after


def kept_paths():
    return [(reason, [path for _made, path in files]) for reason, files in kept_backups()]


def contents(folder):
    return {file: file.read_bytes() for file in folder.iterdir()}


@pytest.mark.parametrize("shared_nights", [[], [1]], ids=["a new club", "an earlier copy"])
def test_backups_with_data_that_the_club_lacks_are_kept_and_named(
    host, folder, pass_nights, client, shared_nights
):
    pass_nights(*shared_nights)
    shared = set(folder.glob("*"))
    with transaction.atomic():
        pass_nights(1, 1)
        transaction.set_rollback(True)
    lost = {file: held for file, held in contents(folder).items() if file not in shared}

    pass_nights(0, 7, 7, 7, 7)
    assert lost.items() <= contents(folder).items()
    assert len(contents(folder)) == len(lost) + 3 == 5
    assert kept_paths() == [(WHY_KEPT["diverged"], sorted(map(str, lost), reverse=True))]
    assert check_backups().ok
    client.force_login(host)
    assert all(str(file) in client.get("/admin/status/").text for file in lost)

    for file in lost:
        file.unlink()
    back_up_if_due()
    assert "Backups that are kept" not in client.get("/admin/status/").text


def test_backups_of_other_clubs_and_versions_are_kept_and_named(
    host, folder, pass_nights, settings
):
    pass_nights(0)
    (own,) = folder.iterdir()
    tag = own.stem[-6:]
    settings.HOME.backups.mkdir(parents=True)
    others = {
        "unmarked": folder / f"nightly-2040-03-06-{tag}.backup",
        "foreign": folder / "nightly-2001-01-01-abcdef.backup",
        "upgrade": settings.HOME.backups / "before-upgrade-2001.backup",
    }
    old = (KEPT / "0.2.0.backup").read_bytes()
    for file in others.values():
        file.write_bytes(old)
    copy = own.with_stem(f"{own.stem}_keep")
    copy.write_bytes(own.read_bytes())

    pass_nights(1, 7, 7, 7)
    assert all(file.read_bytes() == old for file in others.values())
    assert (own.exists(), copy.exists()) == (False, True)
    assert kept_paths() == [(WHY_KEPT[why], [str(file)]) for why, file in others.items()]


def test_a_kept_backup_shows_when_it_was_made_on_the_club_s_clock(
    host, folder, set_club, client, capsys
):
    set_club(time_zone="Europe/Stockholm")
    with transaction.atomic():
        back_up_if_due()
        transaction.set_rollback(True)
    (file,) = folder.iterdir()
    damaged = folder / "nightly-2040-03-01-abcdef.backup"
    damaged.write_text("Not a zip file")
    back_up_if_due()
    made = "5 March 2040, 13:00 (Europe/Stockholm)"
    client.force_login(host)
    assert made in client.get("/admin/status/").text
    with suppress(SystemExit):
        call_command("doctor")
    said = capsys.readouterr().out
    assert f"{made}  {file}" in said
    assert f"Time unknown  {damaged}" in said


def test_rotation_goes_on_when_the_clock_steps_or_the_key_changes(
    host, folder, pass_nights, settings
):
    pass_nights(0, 3650, -3650, -3650, 3651)
    assert nights(folder) == ["2030-03-08", "2040-03-05", "2040-03-06"]
    settings.SECRET_KEY = "another key"
    pass_nights(1, 1, 1)
    assert nights(folder) == ["2040-03-07", "2040-03-08", "2040-03-09"]
    assert kept_backups() == []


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


@pytest.mark.parametrize("step", ["_run", "write_archive"])
def test_a_backup_that_cannot_be_read_back_does_not_count(host, folder, monkeypatch, step):
    whole = getattr(backup, step)

    def cut_short(*arguments, **options):
        whole(*arguments, **options)
        written = options.get("stdout", arguments[0]).fileno()
        os.ftruncate(written, os.fstat(written).st_size - 200)

    monkeypatch.setattr(backup, step, cut_short)
    back_up_if_due()
    assert "cannot be read back" in check_backups().detail
    assert not list(folder.iterdir())


def test_a_backup_does_not_fill_the_disk(host, folder, monkeypatch):
    monkeypatch.setattr(nightly_backups, "SPARE_BYTES", 10**18)
    back_up_if_due()
    assert "MB free" in check_backups().detail
    assert not list(folder.iterdir())


def test_a_backup_holds_all_that_the_migrations_make(host, folder):
    """It lists tables, so a function, type or extension of ours would need a flag of its own."""
    back_up_if_due()

    def listed(dump):
        lines = backup._read_dump(programs, dump, "--list").splitlines()
        return {line.split(maxsplit=3)[3] for line in lines if not line.startswith(";")}

    with TemporaryFile() as ours, TemporaryFile() as whole:
        manifest, _secret = read_archive(next(folder.iterdir()), ours)
        programs = backup.find_dump_programs(manifest.postgres)
        backup._run(programs / "pg_dump", ["--format=custom"], stdout=whole)
        assert listed(ours) == listed(whole) != set()
