"""Making a backup, which is safe while people play, and restoring one.

A dump holds hidden cards, so it is kept in an unnamed file, which is deleted when its process ends.
"""

import os
import secrets
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from django.apps import apps
from django.conf import settings
from django.db import connection
from django.utils import timezone
from psycopg.conninfo import make_conninfo

from cardclub.environment import text
from cardclub.hosting.archive import (
    Manifest,
    draft_in,
    from_newer_club,
    is_backup,
    is_whole,
    mark_of,
    read_archive,
    remove_dead_drafts,
    write_archive,
)
from cardclub.hosting.child import when_orphaned
from cardclub.hosting.home import Home
from cardclub.hosting.lineage import known_marks, new_mark
from cardclub.hosting.postgres import Postgres, has_cluster
from cardclub.hosting.private_servers import running
from cardclub.hosting.problems import HostingProblem
from cardclub.hosting.programs import find_dump_programs
from cardclub.hosting.schema import applied_migrations, unknown_migrations

CONNECTION_KEYS = {"dbname", "user", "host", "port", "options", "service", "passfile"}


def back_up(home: Home, file: Path) -> Path | None:
    """Writes a backup and reads it back before renaming it to `file`.

    An older backup of that name is replaced only if the database descends from it. Otherwise it
    is renamed, and its new path is returned.
    """
    file = file.expanduser().resolve()
    if file.exists() and not file.is_file():
        raise HostingProblem(f"{file} is not a file: give a name such as {file / 'club.backup'}.")
    if _holds_something_else(file):
        raise HostingProblem(f"{file} is not a Card Club backup, so it is kept: give another name.")
    migrations = applied_migrations()
    if not migrations:
        raise HostingProblem("The database holds no club, so there is nothing to back up.")
    # The server's own version, so that the backup can go back into a server like it.
    programs = find_dump_programs(_server_version())
    try:
        remove_dead_drafts(file.parent)
        with tempfile.TemporaryFile(dir=file.parent) as dump:
            mark = new_mark()
            _run(programs / "pg_dump", ["--format=custom", *_what_is_ours()], stdout=dump)
            manifest = Manifest(
                made_at=timezone.now().isoformat(timespec="seconds"),
                postgres=_server_version(),
                migrations=migrations,
            )
            try:
                _read_dump(programs, dump, f"--file={os.devnull}")
            except HostingProblem as problem:
                raise _unreadable(file) from problem
            secret = text("SECRET_KEY") or home.ensure_secret()
            with draft_in(file.parent) as (output, draft):
                write_archive(output, manifest, mark, secret, dump)
                if not is_whole(output):
                    raise _unreadable(file)
                kept = _set_aside(file)
                draft.replace(file)
    except OSError as error:
        raise HostingProblem(f"{file} cannot be written: {error.strerror}.") from error
    return kept


def restore(home: Home, file: Path) -> tuple[Manifest, str]:
    """Fill an empty data folder, or an empty outside database. Returns the manifest and key."""
    with tempfile.TemporaryFile() as dump:
        manifest, secret = read_archive(file.expanduser(), dump)
        if unknown_migrations(manifest.migrations):
            raise from_newer_club(file)
        with home.claimed():
            if has_cluster(home):
                raise HostingProblem(
                    f"{home.path} already holds a club, which restore will not overwrite: "
                    f"move {home.postgres} aside, or set CARDCLUB_HOME to an empty folder."
                )
            if text("DATABASE_URL"):
                _restore_outside(dump, manifest)
                home.store_secret(secret, replace=True)
            else:
                with restored_aside(home, dump, manifest.postgres) as cluster:
                    home.store_secret(secret, replace=True)
                    cluster.replace(home.postgres)
    return manifest, secret


@contextmanager
def restored_aside(home: Home, dump: IO[bytes] | None, at_least: int) -> Iterator[Path]:
    """A new cluster for the caller to move in, so that a failure leaves nothing partial."""
    draft = Home(home.restoring)
    try:
        draft.create()
        server = Postgres(draft, at_least=at_least)
        with running([server]):
            if dump:
                _load(server.programs, dump, host=str(draft.short_path() / draft.postgres.name))
        yield draft.postgres
    finally:
        shutil.rmtree(draft.path, ignore_errors=True)


def _unreadable(file: Path) -> HostingProblem:
    return HostingProblem(f"The new backup cannot be read back, so {file} was not written.")


def _set_aside(file: Path) -> Path | None:
    """Renames `file` if it may hold data that the database lacks."""
    if not file.exists() or not file.stat().st_size or mark_of(file) in known_marks():
        return None
    return file.rename(file.with_stem(f"{file.stem}-kept-{secrets.token_hex(4)}"))


def _what_is_ours() -> list[str]:
    """Flags for pg_dump. A managed database also holds its provider's extensions and tables."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT relnamespace::regnamespace::text FROM pg_class"
            " WHERE oid = 'django_migrations'::regclass"
        )
        (schema,) = cursor.fetchone()
    if schema != "public":
        return [f"--schema={schema}"]
    # With --schema the dump would try to create public, which every database has.
    # Tables go by prefix, as before an upgrade they are not those of today's models.
    prefixes = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    tables = connection.introspection.table_names(include_views=True)
    return [f'--table=public."{table}"' for table in tables if table.startswith(prefixes)]


def _holds_something_else(file: Path) -> bool:
    try:
        return file.exists() and file.stat().st_size > 0 and not is_backup(file)
    except OSError as error:
        raise HostingProblem(f"{file} cannot be read: {error.strerror}.") from error


def _restore_outside(dump: IO[bytes], manifest: Manifest) -> None:
    if connection.introspection.table_names():
        raise HostingProblem(
            "The database at DATABASE_URL already has tables, which restore will not overwrite: "
            "give it an empty database."
        )
    if _server_version() < manifest.postgres:
        raise HostingProblem(
            f"This backup needs PostgreSQL {manifest.postgres} or later: "
            "point DATABASE_URL at such a server."
        )
    _load(find_dump_programs(_server_version()), dump)


def _load(programs: Path, dump: IO[bytes], **instead: str) -> None:
    flags = ("--single-transaction", "--no-owner", "--no-privileges")
    # Some backups hold the whole database, with what a provider put in other schemas.
    in_public = " TABLE public django_migrations " in _read_dump(programs, dump, "--list")
    only = ["--schema=public"] if in_public else []
    # Left running after a kill, it would fill the database of a club that never got its key.
    stop = when_orphaned(signal.SIGKILL)
    _run(programs / "pg_restore", [*flags, *only], instead, stdin=_rewound(dump), preexec_fn=stop)


def _read_dump(programs: Path, dump: IO[bytes], flag: str) -> str:
    """Runs pg_restore with no database."""
    done = subprocess.run(
        [programs / "pg_restore", flag],
        stdin=_rewound(dump),
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode:
        cause = done.stderr.strip().partition("\n")[0]
        raise HostingProblem(f"pg_restore failed, so nothing was changed: {cause}")
    return done.stdout


def _rewound(dump: IO[bytes]) -> IO[bytes]:
    """Rewinds the descriptor, which a child reads. `seek` may move only within Python's buffer."""
    os.lseek(dump.fileno(), 0, os.SEEK_SET)
    return dump


def _server_version() -> int:
    version: int = connection.pg_version  # type: ignore[attr-defined]
    return version // 10_000


def _run(
    program: Path, arguments: list[str], instead: dict[str, str] | None = None, **options: Any
) -> None:
    known = connection.get_connection_params() | (instead or {})
    wanted = {key: known[key] for key in known if key in CONNECTION_KEYS or key.startswith("ssl")}
    # The password stays off the command line, where other users could read it.
    password = settings.DATABASES["default"]["PASSWORD"]
    done = subprocess.run(
        [program, "--no-password", f"--dbname={make_conninfo(**wanted)}", *arguments],
        env=os.environ | ({"PGPASSWORD": password} if password else {}),
        stderr=subprocess.PIPE,
        text=True,
        errors="replace",
        **options,
    )
    if done.returncode:
        cause = done.stderr.strip().partition("\n")[0]
        raise HostingProblem(f"{program.name} failed, so nothing was changed: {cause}")
