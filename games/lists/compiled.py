"""Queries that are turned into SQL once, for the lists that every visit reads.

Building a query, and planning it, cost several times more than running it. Only the SQL is kept:
every call reads the database.
"""

import sys
from collections.abc import Callable
from datetime import date, datetime
from functools import lru_cache, wraps
from typing import Any, NamedTuple, ParamSpec, TypeVar

import orjson
from django.core.exceptions import EmptyResultSet
from django.db import connection
from django.db.models import DateTimeField, Expression, Model, QuerySet
from psycopg.abc import Buffer
from psycopg.adapt import Loader

from accounts.club import club_settings, last_club_settings
from accounts.prepared import prepared
from games.access.caller import Caller
from games.models import Status, Tournament, Visibility

P = ParamSpec("P")
Row = TypeVar("Row")

MOST_KEPT = 500
# A prepared statement can use a partial index only if it names the index's value itself.
_SPELLED_OUT = {*Status.values, *Tournament.Status.values, *Visibility.values}


class CallTime(Expression):
    """In a compiled query, a time that is asked for anew at each call."""

    def __init__(self, when: Callable[[], datetime]) -> None:
        super().__init__(DateTimeField())
        self.when = when

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self.when,)


class _Statement(NamedTuple):
    sql: str
    values: list[Any]
    model: type[Model] | None
    """None for a `values_list`."""
    annotations: tuple[str, ...]


class _JsonLoader(Loader):
    """Django's leaves JSON as text, for its fields to decode."""

    def load(self, data: Buffer) -> Any:
        return orjson.loads(data)


def compiled(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """Makes a function that returns a query return its rows.

    The query may depend only on the arguments and on whether the club is closed. It gives tuples,
    or whole objects of one model. The time is a `CallTime`.
    """

    @lru_cache(MOST_KEPT)
    def statement_for(closed: bool, *arguments: Any) -> _Statement | None:
        return _compile(build(*arguments), arguments)  # type: ignore[call-arg]

    @wraps(build)
    def rows(*arguments: Any) -> list[Any]:
        closed = club_settings().closed
        statement = statement_for(closed, *map(_as_key, arguments))
        if last_club_settings().closed != closed:  # It may have been built for the other.
            statement_for.cache_clear()
        return _run(statement) if statement else []

    return rows  # type: ignore[return-value]


def _as_key(argument: object) -> object:
    if isinstance(argument, Caller):
        return Caller(argument.member_id, is_guest=argument.is_guest)
    return tuple(sorted(argument)) if isinstance(argument, set | list) else argument


def _compile(found: QuerySet[Any, Any], arguments: tuple[Any, ...]) -> _Statement | None:
    query = found.query
    try:
        sql, values = query.sql_with_params()
    except EmptyResultSet:
        return None
    if any(isinstance(value, date) and value not in arguments for value in values):
        raise TypeError("A compiled query would keep this time for ever: use a CallTime.")
    model = found.model if query.default_cols else None
    if model and (query.select_related or query.deferred_loading[0]):
        raise TypeError("A compiled query gives whole objects of one model: use values_list.")
    spelled = [isinstance(value, str) and value in _SPELLED_OUT for value in values]
    marks = [f"'{value}'" if out else "%s" for value, out in zip(values, spelled, strict=True)]
    bound = [value for value, out in zip(values, spelled, strict=True) if not out]
    sql = sql.replace("%%", "%%%%") % tuple(marks)
    return _Statement(sys.intern(sql), bound, model, tuple(query.annotation_select))


def _run(statement: _Statement) -> list[Any]:
    if connection.queries_logged:  # So that tests count it.
        connection.queries_log.append({"sql": statement.sql, "time": "0"})
    values = [value() if callable(value) else value for value in statement.values]
    rows = prepared(statement.sql, values, _JsonLoader)
    model = statement.model
    return [_as_object(model, statement.annotations, row) for row in rows] if model else rows


def _as_object(model: type[Model], annotations: tuple[str, ...], row: tuple[Any, ...]) -> Model:
    names = [field.attname for field in model._meta.concrete_fields]
    found = model.from_db(connection.alias, names, row[: len(names)])
    vars(found).update(zip(annotations, row[len(names) :], strict=True))
    return found
