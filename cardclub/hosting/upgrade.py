"""Bringing the database up to date, with a backup first."""

from collections.abc import Callable
from io import StringIO

from django.core.management import call_command
from django.utils import timezone

from cardclub.hosting.backup import back_up
from cardclub.hosting.home import Home
from cardclub.hosting.problems import HostingProblem
from cardclub.hosting.schema import applied_migrations, needs_migrating, unknown_migrations


def upgrade(home: Home, say: Callable[[str], object]) -> bool:
    """Backs up and migrates the database if it needs that, and returns whether it did."""
    migrated = _migrate(home, say)
    # Each time, so that an upgrade that was cut short after migrating is finished.
    call_command("rebuild_ratings", if_outdated=True, skip_checks=True, stdout=(said := StringIO()))
    for line in said.getvalue().splitlines():
        say(line)
    return migrated or bool(said.getvalue())


def _migrate(home: Home, say: Callable[[str], object]) -> bool:
    applied = applied_migrations()
    if unknown := unknown_migrations(applied):
        raise HostingProblem(
            f"A newer Card Club has used this database (it applied {unknown[-1]}): "
            f"run that version, or restore an earlier backup from {home.backups}."
        )
    if not needs_migrating():
        return False
    if applied:
        home.create()
        home.backups.mkdir(mode=0o700, exist_ok=True)
        file = home.backups / f"before-upgrade-{timezone.now():%Y-%m-%d-%H%M%S}.backup"
        say(f"Backing up to {file} before upgrading the database...")
        back_up(home, file)
    else:
        say("Setting up the database...")
    call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
    return True
