"""The backup file: a zip with a manifest, a mark, the secret key and PostgreSQL's dump."""

import fcntl
import json
import os
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from datetime import datetime, tzinfo
from pathlib import Path
from typing import IO

from django.utils.formats import date_format

from cardclub.hosting.problems import HostingProblem

FORMAT = 1
MANIFEST, SECRET, DUMP = "cardclub.json", "secret-key", "database.dump"
# The mark is a file of its own, because a manifest with an unknown key is refused on a restore.
MARK = "mark"
DRAFT_PREFIX, DRAFT_SUFFIX = ".cardclub-", ".partial"
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, TypeError, RuntimeError)


@dataclass(frozen=True)
class Manifest:
    made_at: str
    postgres: int
    """The major version of pg_dump. No older PostgreSQL can read its dump."""
    migrations: list[str]
    format: int = FORMAT


@contextmanager
def draft_in(folder: Path) -> Iterator[tuple[IO[bytes], Path]]:
    """A new file that only its owner can read. It is deleted unless the caller renames it."""
    descriptor, name = tempfile.mkstemp(DRAFT_SUFFIX, DRAFT_PREFIX, folder)
    try:
        with os.fdopen(descriptor, "w+b") as draft:
            with suppress(OSError):  # Some network disks have no locks.
                fcntl.flock(draft, fcntl.LOCK_EX)
            yield draft, Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


def remove_dead_drafts(folder: Path) -> None:
    """Deletes the drafts of backups that were killed, which no process has locked."""
    for path in folder.glob(f"{DRAFT_PREFIX}*{DRAFT_SUFFIX}"):
        with suppress(OSError), path.open("rb") as draft:
            # An empty one may be about to be locked.
            if path.stat().st_size:
                fcntl.flock(draft, fcntl.LOCK_SH | fcntl.LOCK_NB)
                path.unlink()


def write_archive(
    output: IO[bytes], manifest: Manifest, mark: str, secret: str, dump: IO[bytes]
) -> None:
    with zipfile.ZipFile(output, "w") as archive:
        archive.writestr(MANIFEST, json.dumps(asdict(manifest), indent=1))
        archive.writestr(MARK, mark)
        archive.writestr(SECRET, secret)
        dump.seek(0)
        with archive.open(DUMP, "w", force_zip64=True) as packed:
            shutil.copyfileobj(dump, packed)
    output.flush()
    os.fsync(output.fileno())


def is_whole(draft: IO[bytes]) -> bool:
    """Tests the checksums. On an SMB share, only the descriptor that locked a file may read it."""
    try:
        with zipfile.ZipFile(draft) as archive:
            return archive.testzip() is None
    except DAMAGE:
        return False


def read_archive(file: Path, dump: IO[bytes]) -> tuple[Manifest, str]:
    """The manifest and the secret key. The dump is unpacked to `dump`. Every checksum is tested."""
    try:
        source = file.open("rb")
    except OSError as error:
        raise HostingProblem(f"{file} cannot be read: {error.strerror}.") from error
    try:
        with source, zipfile.ZipFile(source) as archive:
            facts = json.loads(archive.read(MANIFEST))
            if facts["format"] > FORMAT:
                raise from_newer_club(file)
            manifest = Manifest(**facts)
            with archive.open(DUMP) as packed:
                shutil.copyfileobj(packed, dump)
            dump.flush()
            return manifest, archive.read(SECRET).decode()
    except DAMAGE as error:
        raise HostingProblem(
            f"{file} is damaged, or is not a Card Club backup, so nothing was restored."
        ) from error
    except OSError as error:
        raise HostingProblem(
            f"{file} is damaged or could not be unpacked ({error.strerror}), "
            "so nothing was restored."
        ) from error


def is_backup(file: Path) -> bool:
    try:
        with zipfile.ZipFile(file) as archive:
            return MANIFEST in archive.namelist()
    except DAMAGE:
        return False


def mark_of(file: Path) -> str:
    """Empty if the file cannot be read, or holds no mark."""
    try:
        with zipfile.ZipFile(file) as archive:
            return archive.read(MARK).decode()
    except (*DAMAGE, OSError):
        return ""


def made_at_of(file: Path) -> str:
    """In ISO 8601. Empty if the file cannot be read."""
    try:
        with zipfile.ZipFile(file) as archive:
            return str(json.loads(archive.read(MANIFEST))["made_at"])
    except (*DAMAGE, OSError):
        return ""


def plain_time(made_at: str, zone: tzinfo) -> str:
    moment = datetime.fromisoformat(made_at).astimezone(zone)
    return f"{date_format(moment, 'j F Y, H:i')} ({zone})"


def migrations_of(file: Path) -> list[str]:
    """Empty if the file cannot be read."""
    try:
        with zipfile.ZipFile(file) as archive:
            return list(json.loads(archive.read(MANIFEST))["migrations"])
    except (*DAMAGE, OSError):
        return []


def from_newer_club(file: Path) -> HostingProblem:
    return HostingProblem(f"{file} was made by a newer Card Club: upgrade this one, then restore.")
