"""Making a backup, which is safe while people play, and restoring one."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.db import connection
from django.utils import timezone
from psycopg.conninfo import make_conninfo

from cardclub.environment import text
from cardclub.hosting.archive import (
    Manifest,
    from_newer_club,
    is_backup,
    read_archive,
    write_archive,
)
from cardclub.hosting.home import Home
from cardclub.hosting.postgres import Postgres, has_cluster
from cardclub.hosting.private_servers import running
from cardclub.hosting.problems import HostingProblem
from cardclub.hosting.programs import find_dump_programs
from cardclub.hosting.schema import applied_migrations, unknown_migrations

CONNECTION_KEYS = {"dbname", "user", "host", "port", "options", "service", "passfile"}


def back_up(home: Home, file: Path) -> None:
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
        with tempfile.TemporaryDirectory(dir=file.parent, prefix=".cardclub-") as scratch:
            dump = Path(scratch, "dump")
            _run(programs / "pg_dump", "--format=custom", f"--file={dump}", *_what_is_ours())
            manifest = Manifest(
                made_at=timezone.now().isoformat(timespec="seconds"),
                postgres=_server_version(),
                migrations=migrations,
            )
            write_archive(file, manifest, text("SECRET_KEY") or home.ensure_secret(), dump)
    except OSError as error:
        raise HostingProblem(f"{file} cannot be written: {error.strerror}.") from error


def verify(file: Path) -> None:
    """Reads the backup back: its checksums, and every row of its dump."""
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=".cardclub-") as scratch:
        dump = Path(scratch, "dump")
        try:
            manifest, _secret = read_archive(file, dump)
            _read_dump(find_dump_programs(manifest.postgres), dump, f"--file={os.devnull}")
        except HostingProblem as problem:
            raise HostingProblem(f"{file} was written, but cannot be read back.") from problem


def restore(home: Home, file: Path) -> tuple[Manifest, str]:
    """Fill an empty data folder, or an empty outside database. Returns the manifest and key."""
    with tempfile.TemporaryDirectory(prefix="cardclub-") as scratch:
        dump = Path(scratch, "dump")
        manifest, secret = read_archive(file.expanduser(), dump)
        if unknown_migrations(manifest.migrations):
            raise from_newer_club(file)
        with home.claimed():
            if has_cluster(home):
                raise HostingProblem(
                    f"{home.path} already holds a club, which restore will not overwrite: "
                    "move it aside, or set CARDCLUB_HOME to an empty folder."
                )
            if text("DATABASE_URL"):
                _restore_outside(dump, manifest)
                home.store_secret(secret, replace=True)
            else:
                _restore_privately(home, dump, manifest, secret)
    return manifest, secret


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


def _restore_outside(dump: Path, manifest: Manifest) -> None:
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


def _restore_privately(home: Home, dump: Path, manifest: Manifest, secret: str) -> None:
    """Restores into a temporary folder and moves it in, so a failure leaves nothing partial."""
    draft = Home(home.run / "restoring")
    shutil.rmtree(draft.path, ignore_errors=True)
    try:
        draft.create()
        server = Postgres(draft, at_least=manifest.postgres)
        with running([server]):
            _load(server.programs, dump, host=str(draft.short_path() / draft.postgres.name))
        home.store_secret(secret, replace=True)
        draft.postgres.replace(home.postgres)
    finally:
        shutil.rmtree(draft.path, ignore_errors=True)


def _load(programs: Path, dump: Path, **instead: str) -> None:
    flags = ("--single-transaction", "--no-owner", "--no-privileges")
    # A backup from 0.1.0 holds the whole database, with what its provider put in other schemas.
    in_public = " TABLE public django_migrations " in _read_dump(programs, dump, "--list")
    only = ["--schema=public"] if in_public else []
    _run(programs / "pg_restore", *flags, *only, str(dump), **instead)


def _read_dump(programs: Path, dump: Path, flag: str) -> str:
    """Runs pg_restore with no database."""
    done = subprocess.run(
        [programs / "pg_restore", flag, dump], capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        cause = done.stderr.strip().partition("\n")[0]
        raise HostingProblem(f"pg_restore failed, so nothing was changed: {cause}")
    return done.stdout


def _server_version() -> int:
    version: int = connection.pg_version  # type: ignore[attr-defined]
    return version // 10_000


def _run(program: Path, *arguments: str, **instead: str) -> None:
    known = connection.get_connection_params() | instead
    wanted = {key: known[key] for key in known if key in CONNECTION_KEYS or key.startswith("ssl")}
    # The password stays off the command line, where other users could read it.
    password = settings.DATABASES["default"]["PASSWORD"]
    done = subprocess.run(
        [program, "--no-password", f"--dbname={make_conninfo(**wanted)}", *arguments],
        env=os.environ | ({"PGPASSWORD": password} if password else {}),
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode:
        cause = done.stderr.strip().partition("\n")[0]
        raise HostingProblem(f"{program.name} failed, so nothing was changed: {cause}")
