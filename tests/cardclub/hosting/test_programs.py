import os

import pytest

from cardclub.hosting import downloads, programs
from cardclub.hosting.problems import HostingProblem


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Makes stand-ins for installed versions, on a machine with no network."""

    async def offline(*args, **kwargs):
        raise OSError("no route to host")

    monkeypatch.setattr(downloads, "_install", offline)
    monkeypatch.setattr(downloads, "downloads_folder", lambda: tmp_path / "downloads")
    monkeypatch.setattr(programs, "POSTGRES_FOLDERS", [f"{tmp_path.relative_to('/')}/pg*"])
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    monkeypatch.setenv("PATH", str(tmp_path))

    def install(major, icu=True):
        folder = tmp_path / f"pg{major}"
        folder.mkdir()
        for name in programs.POSTGRES_PROGRAMS:
            script = f"#!/bin/sh\necho '{name} (PostgreSQL) {major}.1'\n# {'ucol_open' * icu}\n"
            (folder / name).write_text(script)
            (folder / name).chmod(0o755)
        return folder

    return install


def test_a_new_club_takes_the_newest_version_that_has_icu(install):
    install(15)
    wanted = install(16)
    install(17, icu=False)
    assert programs.find_postgres() == wanted


def test_an_old_club_reopens_with_its_own_version(install):
    own = install(15)
    install(17)
    assert programs.find_postgres_version(15) == own
    with pytest.raises(HostingProblem, match="PostgreSQL 16 is not installed"):
        programs.find_postgres_version(16)


def test_a_server_that_cannot_be_had_gets_one_sentence(install):
    install(12)
    with pytest.raises(HostingProblem, match=r"no route to host.*DATABASE_URL\.$"):
        programs.find_postgres()
    with pytest.raises(HostingProblem, match=r"no route to host.*REDIS_URL\.$"):
        programs.find_valkey()


def test_a_backup_needs_only_the_client_programs(install):
    client = install(17)
    (client / "postgres").unlink()
    assert programs.find_dump_programs(17) == client


def downloaded(tmp_path, name, program, script):
    path = tmp_path / "downloads" / name / "bin" / program
    path.parent.mkdir(parents=True)
    path.write_text(script)
    path.chmod(0o755)
    (path.parents[1] / downloads.COMPLETE).touch()
    return path


def test_a_finished_download_needs_no_network(install, tmp_path):
    valkey = downloaded(tmp_path, "valkey", "valkey-server", "#!/bin/sh\n")
    assert programs.find_valkey() == valkey


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("#!/bin/sh\necho 'Unsupported system page size' >&2; kill -ABRT $$", "page size"),
        ("#!/bin/sh\nkill -ILL $$", "Illegal instruction"),
        ("for another processor", "Exec format error"),
    ],
)
def test_a_download_that_does_not_run_names_the_remedy(install, tmp_path, script, cause):
    for find, name, program, package in (
        (programs.find_valkey, "valkey", "valkey-server", "redis-server"),
        (programs.find_postgres, "postgresql-17", "postgres", "postgresql-17"),
        (programs.find_caddy, "caddy", "caddy", "caddy"),
    ):
        downloaded(tmp_path, name, program, script)
        with pytest.raises(HostingProblem, match=f"does not run.*{cause}.*apt install {package}"):
            find()


def test_no_club_is_founded_on_a_download_without_icu(install, tmp_path):
    downloaded(tmp_path, "postgresql-17", "postgres", "#!/bin/sh\n")
    with pytest.raises(HostingProblem, match="cannot compare names"):
        programs.find_postgres()


def test_a_container_downloads_nothing(install, monkeypatch):
    monkeypatch.setenv("CARDCLUB_CONTAINER", "1")
    with pytest.raises(HostingProblem, match="image does not hold PostgreSQL 18"):
        programs.find_postgres_version(18)
