"""The data folder, which holds everything that belongs to one club."""

import fcntl
import hashlib
import os
import re
import secrets
import shutil
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from cardclub.environment import switch
from cardclub.hosting.problems import HostingProblem

# A socket's path may have about 100 bytes, and has to pass through URLs and libpq's host lists.
FIT_FOR_SOCKETS = re.compile(r"[A-Za-z0-9/._-]{1,70}")


@dataclass(frozen=True)
class Home:
    path: Path

    @classmethod
    def from_environment(cls) -> "Home":
        shared = os.environ.get("XDG_DATA_HOME") or "~/.local/share"
        chosen = os.environ.get("CARDCLUB_HOME") or f"{shared}/cardclub"
        return cls(Path(chosen).expanduser().resolve())

    @property
    def postgres(self) -> Path:
        return self.path / "postgres"

    @property
    def replaced_postgres(self) -> Path:
        """Where the old database lies for the instant in which a new one takes its place."""
        return self.path / "postgres.replaced"

    @property
    def run(self) -> Path:
        """Locks, Valkey's socket, and NAME.pid for each child."""
        return self.path / "run"

    @property
    def restoring(self) -> Path:
        """Where a restore builds the database before it moves it in."""
        return self.run / "restoring"

    @property
    def logs(self) -> Path:
        return self.path / "logs"

    @property
    def backups(self) -> Path:
        return self.path / "backups"

    @property
    def secret_file(self) -> Path:
        return self.path / "secret-key"

    def create(self) -> None:
        try:
            for folder in (self.path, self.run, self.logs):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise self._unusable(error) from error

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Locks the folder against other clubs. The system unlocks it if this process is killed."""
        self.create()
        try:
            lock = (self.run / "club.lock").open("a")
        except OSError as error:
            raise self._unusable(error) from error
        with lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise FolderInUse(
                    f"A club is already running in {self.path}: stop it first, "
                    "or set CARDCLUB_HOME to another folder."
                ) from None
            self._settle_replacement()
            # A restore that was killed left its copy of the club here.
            shutil.rmtree(self.restoring, ignore_errors=True)
            yield

    def replace_postgres(self, new: Path) -> None:
        """If this is killed half-way, the next claim of the folder undoes it."""
        self.postgres.rename(self.replaced_postgres)
        new.rename(self.postgres)
        self._settle_replacement()

    def _settle_replacement(self) -> None:
        if self.replaced_postgres.exists():
            if self.postgres.exists():
                shutil.rmtree(self.replaced_postgres)
            else:
                self.replaced_postgres.rename(self.postgres)

    def stored_secret(self) -> str:
        try:
            return self.secret_file.read_text().strip()
        except OSError:
            return ""

    def ensure_secret(self) -> str:
        if not self.stored_secret():
            self.store_secret(secrets.token_urlsafe(50), replace=self.secret_file.exists())
        return self.stored_secret()

    def store_secret(self, secret: str, *, replace: bool) -> None:
        """Write the key whole or not at all. Without `replace`, the first of two writers wins."""
        self.create()
        try:
            with tempfile.TemporaryDirectory(dir=self.run) as scratch:
                draft = Path(scratch, "secret")
                draft.touch(mode=0o600)
                with draft.open("w") as file:
                    file.write(secret + "\n")
                    file.flush()
                    os.fsync(file.fileno())
                if replace:
                    draft.replace(self.secret_file)
                else:
                    with suppress(FileExistsError):
                        self.secret_file.hardlink_to(draft)
        except OSError as error:
            raise self._unusable(error) from error

    def short_path(self) -> Path:
        """A path to the folder that fits in a socket's address. See `link_short_path`."""
        if FIT_FOR_SOCKETS.fullmatch(str(self.path)):
            return self.path
        digest = hashlib.sha256(os.fsencode(self.path)).hexdigest()[:16]
        return Path(f"/tmp/cardclub-{os.geteuid()}", digest)

    def link_short_path(self) -> None:
        link = self.short_path()
        if link == self.path:
            return
        link.parent.mkdir(mode=0o700, exist_ok=True)
        found = link.parent.lstat()
        if not stat.S_ISDIR(found.st_mode) or found.st_uid != os.geteuid() or found.st_mode & 0o22:
            raise HostingProblem(
                f"{link.parent} is not this user's own folder: remove it, "
                "or set CARDCLUB_HOME to a short path without spaces."
            )
        with suppress(FileExistsError):
            link.symlink_to(self.path)

    def _unusable(self, error: OSError) -> HostingProblem:
        remedy = "set CARDCLUB_HOME to a folder that you may write to"
        if switch("CARDCLUB_CONTAINER"):
            remedy = (
                f"mount a volume there that user {os.geteuid()} may write to, "
                "or give --user the id that owns its files"
            )
        return HostingProblem(
            f"The data folder {self.path} cannot be used ({error.strerror}): {remedy}."
        )


class FolderInUse(HostingProblem):
    """Another process holds the data folder."""
