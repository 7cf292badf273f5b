"""The backup file: a zip with a manifest, the secret key and PostgreSQL's dump."""

import json
import os
import shutil
import tempfile
import zipfile
import zlib
from dataclasses import asdict, dataclass
from pathlib import Path

from cardclub.hosting.problems import HostingProblem

FORMAT = 1
MANIFEST, SECRET, DUMP = "cardclub.json", "secret-key", "database.dump"
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, TypeError, RuntimeError)


@dataclass(frozen=True)
class Manifest:
    made_at: str
    postgres: int
    """The major version of pg_dump. No older PostgreSQL can read its dump."""
    migrations: list[str]
    format: int = FORMAT


def write_archive(file: Path, manifest: Manifest, secret: str, dump: Path) -> None:
    """Readable by its owner alone. An older file of that name stays until this one is whole."""
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=".cardclub-") as scratch:
        draft = Path(scratch, "backup")
        draft.touch(mode=0o600)
        with draft.open("wb") as output:
            with zipfile.ZipFile(output, "w") as archive:
                archive.writestr(MANIFEST, json.dumps(asdict(manifest), indent=1))
                archive.writestr(SECRET, secret)
                archive.write(dump, DUMP)
            output.flush()
            os.fsync(output.fileno())
        draft.replace(file)


def read_archive(file: Path, dump: Path) -> tuple[Manifest, str]:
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
            with archive.open(DUMP) as packed, dump.open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked)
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


def from_newer_club(file: Path) -> HostingProblem:
    return HostingProblem(f"{file} was made by a newer Card Club: upgrade this one, then restore.")
