"""How the database's migrations compare with this version's."""

from collections.abc import Iterable

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder


def applied_migrations() -> list[str]:
    applied = MigrationRecorder(connection).applied_migrations()
    return sorted(f"{app}.{name}" for app, name in applied)


def needs_migrating() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def unknown_migrations(applied: Iterable[str]) -> list[str]:
    """The applied migrations of installed apps that only a newer version has."""
    loader = MigrationLoader(None)
    known = {
        f"{app}.{name}"
        for key, migration in loader.disk_migrations.items()
        for app, name in (key, *migration.replaces)
    }
    ours = (name for name in applied if name.partition(".")[0] in loader.migrated_apps)
    return [name for name in ours if name not in known]
