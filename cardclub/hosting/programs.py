"""Finding PostgreSQL and Valkey: installed ones if they suit, else downloaded ones."""

import os
import re
import shutil
import stat
import subprocess
from pathlib import Path

from cardclub.hosting.downloads import download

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
)


def find_postgres(*, exactly: int | None = None, at_least: int = OLDEST_POSTGRES) -> Path:
    """The folder with PostgreSQL's programs, of the newest installed version that will do."""
    suitable = [
        (major, folder)
        for folder in _folders_with(*POSTGRES_PROGRAMS)
        if (major := _major_version(folder / "postgres")) >= at_least
        and exactly in (None, major)
        and _has_icu(folder / "postgres")
        and (os.geteuid() != 0 or _open_to_all(folder / "postgres"))
    ]
    if suitable:
        return max(suitable)[1]
    major = exactly or max(at_least, DOWNLOADED_POSTGRES)
    return download(
        f"postgresql-{major}",
        f"postgresql {major}.*",
        title=f"PostgreSQL {major}",
        otherwise="install it, or set DATABASE_URL",
    )


def find_dump_programs(major: int) -> Path:
    """The folder with pg_dump and pg_restore, which may be installed without a server."""
    for folder in _folders_with("pg_dump", "pg_restore"):
        if _major_version(folder / "pg_dump") == major:
            return folder
    return find_postgres(exactly=major)


def find_valkey() -> Path:
    for name in ("valkey-server", "redis-server"):
        if (found := shutil.which(name)) and _major_version(Path(found)) >= OLDEST_REDIS:
            return Path(found)
    folder = download(
        "valkey",
        "valkey-server",
        title="Valkey",
        otherwise="install Valkey or Redis, or set REDIS_URL",
    )
    return folder / "valkey-server"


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
    """0 for a program that does not run."""
    try:
        said = subprocess.run([program, "--version"], capture_output=True, text=True, cwd="/")
    except OSError:
        return 0
    number = re.search(r"(?:\) |v=)(\d+)", said.stdout)
    return int(number[1]) if number else 0


def _has_icu(postgres: Path) -> bool:
    # Members' names are compared through ICU. Only pg_config would tell, and it is often absent.
    return b"ucol_open" in postgres.read_bytes()


def _open_to_all(program: Path) -> bool:
    real = program.resolve()
    return all(part.stat().st_mode & stat.S_IXOTH for part in (real, *real.parents))
