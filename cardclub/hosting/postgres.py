"""The private PostgreSQL. It listens only on a socket in a folder that is closed to other users."""

import os
import pwd
import shutil
import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psycopg

from cardclub.hosting.home import Home
from cardclub.hosting.problems import HostingProblem
from cardclub.hosting.programs import OLDEST_POSTGRES, find_postgres, find_postgres_version
from cardclub.hosting.server import Server

NAME = "cardclub"  # Of both the role and the database.
PORT = 5432  # Used only in the socket's name. Set here so that PGPORT cannot change it.
SOCKET = f".s.PGSQL.{PORT}"
# PostgreSQL refuses to run as root. Unlike `nobody`, this id is shared with no other service.
UID_UNDER_ROOT = 65432

SETTINGS = {
    "listen_addresses": "",
    "port": str(PORT),
    "unix_socket_directories": ".",
    "unix_socket_permissions": "0700",
    "timezone": "UTC",
    "jit": "off",
    # Dynamic shared memory is reserved at the start, as later segments go in /dev/shm, which
    # systemd clears at logout. File-backed segments would be written to disk again and again.
    "dynamic_shared_memory_type": "posix",
    "min_dynamic_shared_memory": "32MB",
    "checkpoint_timeout": "30min",
    "max_wal_size": "256MB",
    # Failed statements and their rows would put face-down cards in the log.
    "log_min_error_statement": "panic",
    "log_error_verbosity": "terse",
    "log_checkpoints": "off",
}


def private_url(home: Home, database: str = NAME) -> str:
    host = str(home.short_path() / home.postgres.name).replace("/", "%2F")
    return f"postgres://{NAME}@{host}:{PORT}/{database}"


def has_cluster(home: Home) -> bool:
    return (home.postgres / "PG_VERSION").exists()


def cluster_version(home: Home) -> int:
    return int((home.postgres / "PG_VERSION").read_text())


class Postgres(Server):
    stop_signal = signal.SIGINT  # SIGTERM would wait for every client to leave.

    def __init__(self, home: Home, at_least: int = OLDEST_POSTGRES) -> None:
        super().__init__("postgres", home)
        if has_cluster(home):
            self.programs = find_postgres_version(cluster_version(home))
        else:
            self.programs = find_postgres(at_least=at_least)

    def start(self) -> None:
        if not has_cluster(self.home):
            self._create_cluster()
        flags = [f"--{name}={value}" for name, value in SETTINGS.items()]
        # Root must not take over the folder of another user's club.
        uid = self.home.postgres.stat().st_uid or UID_UNDER_ROOT
        with self._entering(self.home.postgres, uid) as (path, options):
            self.spawn([self.programs / "postgres", "-D", path, *flags], **options)

    def answers(self) -> bool:
        try:
            self._connect().close()
        except psycopg.OperationalError:
            return False
        return True

    def wait_until_ready(self) -> None:
        super().wait_until_ready()
        with self._connect() as connection:
            known = connection.execute("SELECT FROM pg_database WHERE datname = %s", [NAME])
            if not known.rowcount:
                connection.execute(f"CREATE DATABASE {NAME}")

    def after_predecessor(self, pid: int) -> None:
        # PostgreSQL would mistake a zombie, or another process with that pid, for a running server.
        for name in ("postmaster.pid", f"{SOCKET}.lock"):
            lock = self.home.postgres / name
            with suppress(FileNotFoundError):
                if lock.read_text().partition("\n")[0] in (str(pid), ""):
                    lock.unlink()

    def _connect(self) -> psycopg.Connection[Any]:
        url = private_url(self.home, "postgres")
        return psycopg.connect(url, autocommit=True, connect_timeout=5)

    def _create_cluster(self) -> None:
        """Builds the cluster in a temporary folder and moves it in, so it is never left partial."""
        draft = self.home.run / "new-postgres"
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(mode=0o700)
        flags = [f"--username={NAME}", "--auth=trust", "--encoding=UTF8", "--locale=C"]
        # initdb, unlike the server, insists on a user who has a name.
        uid = pwd.getpwnam("nobody").pw_uid if os.geteuid() == 0 else os.geteuid()
        with self._entering(draft, uid) as (path, options):
            options["env"] |= _lend_a_name(uid, self.home.run)
            if subprocess.run([self.programs / "initdb", "-D", path, *flags], **options).returncode:
                raise self.failure()
        if os.geteuid() == 0:
            hand_over(draft, UID_UNDER_ROOT)
        draft.replace(self.home.postgres)

    @contextmanager
    def _entering(self, folder: Path, uid: int) -> Iterator[tuple[str, dict[str, Any]]]:
        """The path by which a PostgreSQL program reaches `folder`, and the options to run it."""
        with self.open_log() as log:
            options: dict[str, Any] = {
                "cwd": "/",
                "env": {"PATH": os.defpath, "LC_ALL": "C"},
                "stdout": log,
                "stderr": log,
            }
            folder.chmod(0o700)
            if os.geteuid() != 0:
                yield str(folder), options
                return
            hand_over(folder, uid)
            # An inherited descriptor lets the program in, although the folders above stay closed.
            door = os.open(folder, os.O_RDONLY)
            try:
                options |= {"user": uid, "group": uid, "extra_groups": [], "pass_fds": [door]}
                by_descriptor = Path(f"/proc/self/fd/{door}")
                yield str(by_descriptor if by_descriptor.exists() else folder), options
            finally:
                os.close(door)


def _lend_a_name(uid: int, folder: Path) -> dict[str, str]:
    """Variables with which nss_wrapper names a user who has no name, as in a container."""
    with suppress(KeyError):
        pwd.getpwuid(uid)
        return {}
    users = folder / "passwd"
    users.write_text(f"{NAME}:x:{uid}:{os.getegid()}::/:/bin/false\n")
    return {
        "LD_PRELOAD": "libnss_wrapper.so",
        "NSS_WRAPPER_PASSWD": str(users),
        "NSS_WRAPPER_GROUP": "/etc/group",
    }


def hand_over(folder: Path, uid: int) -> None:
    if folder.stat().st_uid == uid:
        return
    try:
        # The folder itself goes last, so that an interrupted run is finished by the next.
        for path in (*folder.rglob("*"), folder):
            os.chown(path, uid, uid, follow_symlinks=False)
    except OSError as error:
        raise HostingProblem(
            f"PostgreSQL will not run as root, and {folder} cannot be given to another user "
            f"({error.strerror}): run the club as an ordinary user, or set DATABASE_URL."
        ) from error
