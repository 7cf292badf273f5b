"""Rebuilds ratings and tallies from the matches."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from django.db import connection, transaction
from django.db.models import Model

from games.models import Match, Rating, Result, Status
from games.results.ledger import Finished, Ledger, ResultRow
from games.results.recording import (
    DERIVED_TABLES,
    add_up,
    career_moves,
    finished_rows,
    lock_all_results,
    show_ratings_on_seats,
)

BATCH = 2000


class Rebuilt(NamedTuple):
    matches: int
    ratings: int
    changed: int
    """The ratings that differ from those stored before."""


@transaction.atomic
def rebuild_results() -> Rebuilt:
    """Rebuilds every derived table. It is safe in a running club."""
    lock_all_results()
    before = _stored_ratings()
    with connection.cursor() as cursor:
        for table in DERIVED_TABLES:
            cursor.execute(f"DELETE FROM {table}")
    ledger, matches = Ledger(), 0
    rows = finished_rows(Match.objects.filter(status=Status.FINISHED)).iterator(BATCH)
    while batch := [Finished(*row) for row in islice(rows, BATCH)]:
        moves = career_moves(batch)
        results = [result for match in batch for result in ledger.enter(match, moves[match.id])]
        copy_rows(Result, ResultRow._fields, results)
        matches += len(batch)
    Rating.objects.bulk_create(ledger.ratings.values(), batch_size=BATCH)
    show_ratings_on_seats()
    add_up(ledger)
    after = _stored_ratings()
    changed = sum(before.get(key) != after.get(key) for key in before.keys() | after.keys())
    return Rebuilt(matches, len(after), changed)


def _stored_ratings() -> dict[tuple[int, str], tuple[object, ...]]:
    rows = Rating.objects.values_list("member_id", "game", "mu", "sigma", "matches", "points")
    return {row[:2]: row[2:] for row in rows}


def copy_rows(model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Inserts with COPY. Iterating `rows` must make no query, as the connection is busy."""
    names = ", ".join(map(connection.ops.quote_name, columns))
    statement = f"COPY {model._meta.db_table} ({names}) FROM STDIN"
    with connection.cursor() as cursor, cursor.copy(statement) as copy:
        for row in rows:
            copy.write_row(row)
