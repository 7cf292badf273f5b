"""Bringing the database up to date, with a backup first."""

from collections.abc import Callable
from io import StringIO
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import connection, transaction
from django.utils import timezone

from cardclub.hosting.archive import mark_of, migrations_of
from cardclub.hosting.backup import back_up
from cardclub.hosting.home import Home
from cardclub.hosting.lineage import known_marks
from cardclub.hosting.problems import HostingProblem
from cardclub.hosting.schema import applied_migrations, needs_migrating, unknown_migrations


def upgrade(home: Home, say: Callable[[str], object]) -> bool:
    """Backs up and migrates the database if it needs that, and returns whether it did."""
    migrated = _migrate(home, say)
    # This always runs, to finish an upgrade that was interrupted after migrating.
    call_command("rebuild_ratings", if_outdated=True, skip_checks=True, stdout=(said := StringIO()))
    for line in said.getvalue().splitlines():
        say(line)
    return migrated or bool(said.getvalue())


def back_up_first(home: Home, say: Callable[[str], object]) -> Path | None:
    """The backup that comes before a change. None if the database is empty."""
    if not (applied := _known_migrations(home)):
        return None
    home.create()
    home.backups.mkdir(mode=0o700, exist_ok=True)
    file = _backup_file(home, applied)
    say(f"Backing up to {file} before upgrading the database...")
    back_up(home, file)
    return file


def _known_migrations(home: Home) -> list[str]:
    applied = applied_migrations()
    if unknown := unknown_migrations(applied):
        raise HostingProblem(
            f"A newer Card Club has used this database (it applied {unknown[-1]}): "
            f"run that version, or restore an earlier backup from {home.backups}."
        )
    return applied


def _migrate(home: Home, say: Callable[[str], object]) -> bool:
    _known_migrations(home)
    if not needs_migrating():
        return False
    if not back_up_first(home, say):
        say("Setting up the database...")
    # One transaction, so that an upgrade that fails or is killed leaves the database as it was.
    with transaction.atomic():
        call_command(_Migrate(), verbosity=0, interactive=False, skip_checks=True)
    return True


def _backup_file(home: Home, applied: list[str]) -> Path:
    """The backup of an earlier attempt at this upgrade, or else a new name.

    It is written again, because the old version may have run since that attempt.
    """
    marks = known_marks()
    for file in home.backups.glob("before-upgrade-*.backup"):
        if mark_of(file) in marks and migrations_of(file) == applied:
            return file
    return home.backups / f"before-upgrade-{timezone.now():%Y-%m-%d-%H%M%S}.backup"


class _Migrate(migrate.Command):
    def migration_progress_callback(self, action: str, *args: Any, **kwargs: Any) -> None:
        # PostgreSQL will not alter a table that has deferred foreign-key checks pending.
        if action == "apply_success":
            connection.check_constraints()
