from io import BytesIO, StringIO

import pytest
from django.core.management import call_command
from django.db import connection

from cardclub.hosting.archive import Manifest, draft_in, mark_of, read_archive, write_archive
from cardclub.hosting.backup import back_up, restore
from cardclub.hosting.home import Home
from cardclub.hosting.problems import HostingProblem
from tests.upgrades.__main__ import KEPT

MANIFEST = Manifest("2026-01-01T00:00:00+00:00", 15, ["games.0001_initial"])


def archive(folder, manifest=MANIFEST):
    with (folder / "backup").open("wb") as output:
        write_archive(output, manifest, "another club's mark", "the secret", BytesIO(b"the dump"))
    return folder / "backup"


def test_a_backup_is_private(db, tmp_path):
    back_up(Home(tmp_path), tmp_path / "backup")
    assert (tmp_path / "backup").stat().st_mode & 0o077 == 0


def test_damage_anywhere_is_refused_or_harmless(tmp_path):
    file = archive(tmp_path)
    whole = file.read_bytes()
    refused = 0
    for place in range(len(whole)):
        flipped = whole[:place] + bytes([whole[place] ^ 0xFF]) + whole[place + 1 :]
        for damaged in (flipped, whole[:place]):
            file.write_bytes(damaged)
            assert mark_of(file) in ("", "another club's mark")
            try:
                found = read_archive(file, dump := BytesIO())
            except HostingProblem as problem:
                assert "damaged" in str(problem)
                refused += 1
            else:
                assert found == (MANIFEST, "the secret")
                assert dump.getvalue() == b"the dump"
    assert refused > len(whole)


@pytest.mark.parametrize(
    "manifest", [Manifest("", 15, [], format=2), Manifest("", 15, ["games.9999_whist"])]
)
def test_a_backup_from_a_newer_version_is_refused_and_leaves_nothing(tmp_path, manifest):
    with pytest.raises(HostingProblem, match="newer Card Club"):
        restore(Home(tmp_path / "home"), archive(tmp_path, manifest))
    assert not (tmp_path / "home").exists()


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(HostingProblem, match="none cannot be read: No such file"):
        restore(Home(tmp_path / "home"), tmp_path / "none")


def test_a_backup_replaces_only_a_backup(db, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("Bring the cards.")
    with pytest.raises(HostingProblem, match="is not a Card Club backup, so it is kept"):
        back_up(Home(tmp_path), notes)
    assert notes.read_text() == "Bring the cards."


@pytest.mark.parametrize("maker", ["another club", "0.1.0", "0.2.0"])
def test_a_backup_that_the_club_does_not_descend_from_is_renamed_once(db, tmp_path, maker):
    other = archive(tmp_path) if maker == "another club" else KEPT / f"{maker}.backup"
    (folder := tmp_path / "backups").mkdir()
    (file := folder / "club.backup").write_bytes(other.read_bytes())
    call_command("backup", file, stdout=(said := StringIO()))
    (kept,) = folder.glob("club-kept-*.backup")
    assert f"is kept as {kept}" in said.getvalue()

    first = file.read_bytes()
    call_command("backup", file, stdout=said)
    assert file.read_bytes() != first
    assert set(folder.iterdir()) == {file, kept}
    assert kept.read_bytes() == other.read_bytes()


def test_a_read_only_database_is_backed_up(db, tmp_path, caplog):
    with connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION READ ONLY")
    back_up(Home(tmp_path), tmp_path / "backup")
    assert read_archive(tmp_path / "backup", BytesIO())[0].migrations
    assert "read-only" in caplog.text


def test_a_backup_deletes_dead_drafts_but_not_one_that_is_being_written(db, tmp_path):
    (dead := tmp_path / ".cardclub-killed.partial").write_text("hidden cards")
    with draft_in(tmp_path) as (output, live):
        output.write(b"hidden cards")
        output.flush()
        back_up(Home(tmp_path), tmp_path / "backup")
        assert (live.exists(), dead.exists()) == (True, False)
