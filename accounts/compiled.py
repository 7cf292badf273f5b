"""Queries that are turned into SQL once, for what every visit reads.

Building a query, and planning it, cost several times more than running it. Only the SQL is kept:
every call reads the database.
"""

import sys
from collections.abc import Callable, Sequence
from datetime import date, datetime
from functools import cached_property, lru_cache, wraps
from inspect import signature
from operator import itemgetter
from typing import Any, Generic, ParamSpec, TypeVar, TypeVarTuple

import orjson
from django.core.exceptions import EmptyResultSet
from django.db import connection
from django.db.models import DateTimeField, Expression, Field, QuerySet, TextChoices
from django.db.models.query import get_related_populators
from psycopg.abc import Buffer
from psycopg.adapt import Loader

from accounts.club import club_settings, last_club_settings
from accounts.prepared import prepared

P = ParamSpec("P")
Given = TypeVarTuple("Given")
Row = TypeVar("Row")

MOST_KEPT = 500


class _Open(Expression):
    """A value that is worked out at each call, from the call's arguments."""

    def __init__(
        self, value_of: Callable[[Sequence[Any]], object], field: "Field[Any, Any]"
    ) -> None:
        super().__init__(field)
        self.value_of = value_of

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self.value_of,)


class CallTime(_Open):
    """In a compiled query, a time that is asked for anew at each call."""

    def __init__(self, when: Callable[[], datetime]) -> None:
        super().__init__(lambda _: when(), DateTimeField())


class _JsonLoader(Loader):
    """Django's leaves JSON as text, for its fields to decode."""

    def load(self, data: Buffer) -> Any:
        return orjson.loads(data)


class Statement(Generic[Row]):
    """A query's SQL, and what makes its rows into tuples or objects."""

    def __init__(self, found: QuerySet[Any, Row], arguments: Sequence[object] = ()) -> None:
        compiler: Any = found.query.get_compiler(connection.alias)
        sql, values = compiler.as_sql()
        if any(isinstance(value, date) and value not in arguments for value in values):
            raise TypeError("A compiled query would keep this time for ever: use a CallTime.")
        # A prepared statement can use a partial index only if it names the index's value itself.
        choices = {value for kind in TextChoices.__subclasses__() for value in kind.values}
        spelled = [isinstance(value, str) and value in choices for value in values]
        marks = [f"'{value}'" if out else "%s" for value, out in zip(values, spelled, strict=True)]
        self.sql = sys.intern(sql.replace("%%", "%%%%") % tuple(marks))
        self._values = [value for value, out in zip(values, spelled, strict=True) if not out]
        self._as_object = _object_maker(compiler) if found.query.default_cols else None

    def values_for(self, arguments: Sequence[object]) -> list[object]:
        return [value(arguments) if callable(value) else value for value in self._values]

    def made_from(self, rows: list[Any]) -> list[Row]:
        return [*map(self._as_object, rows)] if self._as_object else rows

    def run(self, arguments: Sequence[object] = ()) -> list[Row]:
        if connection.queries_logged:  # So that tests count it.
            connection.queries_log.append({"sql": self.sql, "time": "0"})
        return self.made_from(prepared(self.sql, self.values_for(arguments), _JsonLoader))


def compiled(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """Makes a function that returns a query return its rows. Each set of arguments has its SQL.

    The query may depend only on the arguments and on whether the club is closed. It gives tuples
    or objects. The time is a `CallTime`.
    """

    @lru_cache(MOST_KEPT)
    def statement_for(closed: bool, *arguments: Any) -> Statement[Row] | None:
        try:
            return Statement(build(*arguments), arguments)  # type: ignore[call-arg]
        except EmptyResultSet:
            return None

    @wraps(build)
    def rows(*arguments: Any) -> list[Row]:
        closed = club_settings().closed
        statement = statement_for(closed, *map(_as_key, arguments))
        if last_club_settings().closed != closed:  # It may have been built for the other.
            statement_for.cache_clear()
        return statement.run() if statement else []

    return rows  # type: ignore[return-value]


class CompiledForAny(Generic[*Given, Row]):
    def __init__(self, build: Callable[[*Given], QuerySet[Any, Row]]) -> None:
        self.build = build

    @cached_property
    def statement(self) -> Statement[Row]:
        places = range(len(signature(self.build).parameters))
        arguments: Any = [_Open(itemgetter(at), Field()) for at in places]
        return Statement(self.build(*arguments))

    def __call__(self, *arguments: *Given) -> list[Row]:
        return self.statement.run(arguments)


def compiled_for_any(build: Callable[[*Given], QuerySet[Any, Row]]) -> CompiledForAny[*Given, Row]:
    """As `compiled`, with one SQL for any arguments, such as ids. None equals no row's value.

    The function gets expressions in their place, so it can only put them in its filters.
    """
    return CompiledForAny(build)


def _as_key(argument: object) -> object:
    if isinstance(argument, set | list):
        return tuple(sorted(argument))
    return getattr(argument, "query_key", argument)


def _object_maker(compiler: Any) -> Callable[[Any], Any]:
    """What Django's `ModelIterable` does with each row."""
    select, info, annotations = compiler.select, compiler.klass_info, compiler.annotation_col_map
    model, own = info["model"], slice(info["select_fields"][0], info["select_fields"][-1] + 1)
    names = [column.target.attname for column, *_ in select[own]]
    alias = connection.alias
    related = get_related_populators(info, select, alias)  # type: ignore[call-arg]

    def as_object(row: Any) -> Any:
        found = model.from_db(alias, names, row[own])
        for each in related:
            each.populate(row, found)
        for name, at in annotations.items():
            setattr(found, name, row[at])
        return found

    return as_object
