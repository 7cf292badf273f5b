"""Tracks the backups that this database descends from. It holds all the data that they hold.

Each backup has a random mark, which the database notes just before it is dumped. A database that
was restored or copied from an earlier moment lacks the later marks, whatever its clock says.

The table has no migration, because the backup before an upgrade needs it in any version's schema.
"""

import logging
import secrets

from django.db import DatabaseError, connection, transaction

logger = logging.getLogger(__name__)

TABLE = "cardclub_backup_marks"


def new_mark() -> str:
    mark = secrets.token_hex(16)
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            if not _has_table():
                cursor.execute(f"CREATE TABLE {TABLE} (number bigserial, mark text PRIMARY KEY)")
            cursor.execute(f"INSERT INTO {TABLE} (mark) VALUES (%s)", [mark])
    except DatabaseError as error:
        # A database that is full or read-only needs its backup most of all.
        cause = str(error).partition("\n")[0]
        logger.warning("The database cannot note this backup, so none will replace it: %s", cause)
    return mark


def known_marks() -> dict[str, int]:
    """Each mark with its number. A later backup has a higher one."""
    if not _has_table():
        return {}
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT mark, number FROM {TABLE}")
        return dict(cursor.fetchall())


def _has_table() -> bool:
    return TABLE in connection.introspection.table_names()
