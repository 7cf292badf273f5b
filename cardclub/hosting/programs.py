"""Finding PostgreSQL, Valkey and Caddy: installed ones if they suit, else downloaded ones."""

import os
import re
import shutil
import signal
import stat
import subprocess
from pathlib import Path

from cardclub.hosting.downloads import download
from cardclub.hosting.problems import HostingProblem

OLDEST_POSTGRES = 14
DOWNLOADED_POSTGRES = 17
OLDEST_REDIS = 6

POSTGRES_PROGRAMS = ("postgres", "initdb", "pg_dump", "pg_restore")
# Distributions keep the server off PATH, so that several versions can be installed.
POSTGRES_FOLDERS = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "usr/libexec/postgresql*",
    "opt/homebrew/opt/postgresql@*/bin",
    "usr/local/opt/postgresql@*/bin",
    "opt/cardclub/postgresql-*/bin",  # The container image's older versions.
)


def find_postgres(*, at_least: int = OLDEST_POSTGRES) -> Path:
    """The folder of a PostgreSQL that can run a club: the newest installed one that will do."""
    suitable = [
        (major, folder)
        for major, folder in _installed_postgres()
        if major >= at_least and has_icu(folder)
    ]
    if suitable:
        return max(suitable)[1]
    major = max(at_least, DOWNLOADED_POSTGRES)
    folder = _download_postgres(major)
    if not has_icu(folder):
        raise HostingProblem(
            f"The downloaded PostgreSQL {major} cannot compare names, as it has no ICU: "
            "install your system's own, or set DATABASE_URL."
        )
    return folder


def find_postgres_version(major: int) -> Path:
    """The folder of a PostgreSQL that opens the data of this version. It may lack ICU."""
    installed = [folder for found, folder in _installed_postgres() if found == major]
    return max(installed, key=has_icu) if installed else _download_postgres(major)


def has_icu(folder: Path) -> bool:
    # Members' names are compared through ICU. Only pg_config would tell, and it is often absent.
    return b"ucol_open" in (folder / "postgres").read_bytes()


def find_dump_programs(major: int) -> Path:
    """The folder with pg_dump and pg_restore, which may be installed without a server."""
    for folder in _folders_with("pg_dump", "pg_restore"):
        if _major_version(folder / "pg_dump") == major:
            return folder
    return _download_postgres(major)


def find_valkey() -> Path:
    for name in ("valkey-server", "redis-server"):
        if (found := shutil.which(name)) and _major_version(Path(found)) >= OLDEST_REDIS:
            return Path(found)
    return _download_program(
        "valkey-server",
        "valkey",
        "valkey-server",
        title="Valkey",
        otherwise="install Valkey or Redis (`sudo apt install redis-server`), or set REDIS_URL",
    )


def find_caddy() -> Path:
    if found := shutil.which("caddy"):
        return Path(found)
    otherwise = "install Caddy 2 (`sudo apt install caddy`)"
    return _download_program("caddy", "caddy", "caddy 2.*", title="Caddy", otherwise=otherwise)


def _download_postgres(major: int) -> Path:
    return _download_program(
        "postgres",
        f"postgresql-{major}",
        f"postgresql {major}.*",
        title=f"PostgreSQL {major}",
        otherwise=f"install it (`sudo apt install postgresql-{major}`), or set DATABASE_URL",
    ).parent


def _download_program(program: str, name: str, spec: str, *, title: str, otherwise: str) -> Path:
    """A downloaded program that runs here.

    One built for memory pages of 4 KB, for example, dies at once on a Raspberry Pi 5.
    """
    path = download(name, spec, title=title, otherwise=otherwise) / program
    try:
        done = subprocess.run(
            [path, "--version"], capture_output=True, text=True, errors="replace", cwd="/"
        )
    except OSError as error:
        cause = error.strerror
    else:
        if done.returncode == 0:
            return path
        ending = signal.strsignal(-done.returncode) if done.returncode < 0 else "it said nothing"
        cause = done.stderr.strip().partition("\n")[0] or ending
    raise HostingProblem(
        f"The {title} that was downloaded into {path.parents[1]} does not run on this machine "
        f"({cause}). If it has run here before, delete that folder. If not, {otherwise}."
    )


def _installed_postgres() -> list[tuple[int, Path]]:
    return [
        (_major_version(folder / "postgres"), folder)
        for folder in _folders_with(*POSTGRES_PROGRAMS)
        if os.geteuid() != 0 or _open_to_all(folder / "postgres")
    ]


def _folders_with(*programs: str) -> list[Path]:
    folders = {found for pattern in POSTGRES_FOLDERS for found in Path("/").glob(pattern)}
    if on_path := shutil.which(programs[0]):
        folders.add(Path(on_path).resolve().parent)
    return [
        folder
        for folder in sorted(folders)
        if all(os.access(folder / program, os.X_OK) for program in programs)
    ]


def _major_version(program: Path) -> int:
    """The program's major version, or 0 if it does not run."""
    try:
        said = subprocess.run([program, "--version"], capture_output=True, text=True, cwd="/")
    except OSError:
        return 0
    number = re.search(r"(?:\) |v=)(\d+)", said.stdout)
    return int(number[1]) if number else 0


def _open_to_all(program: Path) -> bool:
    real = program.resolve()
    return all(part.stat().st_mode & stat.S_IXOTH for part in (real, *real.parents))
