import pytest

from cardclub.hosting.archive import Manifest, read_archive, write_archive
from cardclub.hosting.backup import back_up, restore
from cardclub.hosting.home import Home
from cardclub.hosting.problems import HostingProblem

MANIFEST = Manifest("2026-01-01T00:00:00+00:00", 15, ["games.0001_initial"])


def archive(folder, manifest=MANIFEST):
    (folder / "dump").write_bytes(b"the dump")
    write_archive(folder / "backup", manifest, "the secret", folder / "dump")
    return folder / "backup"


def test_a_backup_is_private(tmp_path):
    assert archive(tmp_path).stat().st_mode & 0o077 == 0


def test_damage_anywhere_is_refused_or_harmless(tmp_path):
    file = archive(tmp_path)
    whole = file.read_bytes()
    refused = 0
    for place in range(len(whole)):
        flipped = whole[:place] + bytes([whole[place] ^ 0xFF]) + whole[place + 1 :]
        for damaged in (flipped, whole[:place]):
            file.write_bytes(damaged)
            try:
                found = read_archive(file, tmp_path / "out")
            except HostingProblem as problem:
                assert "damaged" in str(problem)
                refused += 1
            else:
                assert found == (MANIFEST, "the secret")
                assert (tmp_path / "out").read_bytes() == b"the dump"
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
    notes, older = tmp_path / "notes.txt", archive(tmp_path)
    notes.write_text("Bring the cards.")
    with pytest.raises(HostingProblem, match="is not a Card Club backup, so it is kept"):
        back_up(Home(tmp_path), notes)
    assert notes.read_text() == "Bring the cards."
    before = older.read_bytes()
    back_up(Home(tmp_path), older)
    assert older.read_bytes() != before
