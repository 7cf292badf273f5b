"""Prepared statements, for the few queries that run with every move or every page."""

from collections.abc import Mapping, Sequence
from typing import Any

import psycopg
from django.db import connection
from psycopg.adapt import Loader


def prepared(
    sql: str,
    values: Mapping[str, object] | Sequence[object],
    jsonb_loader: type[Loader] | None = None,
) -> list[tuple[Any, ...]]:
    """Runs a statement on Django's connection, and returns its rows, if it gives any.

    Django would build its SQL every time, and PostgreSQL would plan it every time.
    """
    connection.ensure_connection()
    with connection.wrap_database_errors, psycopg.Cursor(connection.connection) as cursor:
        if jsonb_loader:
            cursor.adapters.register_loader("jsonb", jsonb_loader)
        cursor.execute(sql.encode(), values, prepare=True)
        return [] if cursor.rownumber is None else cursor.fetchall()
