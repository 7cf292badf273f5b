"""Records a finished match in the ratings and tallies."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.contrib.postgres.aggregates import ArrayAgg
from django.db import connection, transaction
from django.db.models import F, Model, Q, QuerySet

from games.catalog import CATALOG
from games.catalog.played import Made
from games.models import (
    Match,
    Move,
    Rating,
    Result,
    Rivalry,
    Score,
    Seat,
    Status,
    Tally,
)
from games.results.ledger import Finished, Ledger

_RATING_FIELDS = [
    *("mu", "sigma", "matches", "changed_at"),
    *("points", "provisional", "public_points", "public_provisional"),
]
DERIVED_TABLES = [model._meta.db_table for model in (Rating, Result, Tally, Rivalry, Score)]
_A_MOMENT = timedelta(microseconds=1)


@transaction.atomic(savepoint=False)
def record_result(match_id: str) -> None:
    """Records a match, in the transaction that finishes it. It is idempotent.

    Tables are written in the order Rating, Result, Tally, Rivalry, Score, and their rows in the
    order of their keys, so neither two matches nor a match and a rebuild can deadlock.
    """
    this = Match.objects.filter(pk=match_id, status=Status.FINISHED)
    if not this.select_for_update(no_key=True).exists():
        return
    row = finished_rows(this.filter(results=None)).first()
    if row is None:
        return
    match = Finished(*row)
    ratings = _lock_ratings(match) if match.is_rated else []
    match = _after_earlier_ratings(match, ratings)
    ledger = Ledger(ratings)
    results = ledger.enter(match, career_moves([match])[match_id])
    Rating.objects.bulk_create(
        ratings, update_conflicts=True, unique_fields=["id"], update_fields=_RATING_FIELDS
    )
    Result.objects.bulk_create(Result(**result._asdict()) for result in results)
    if ratings:
        show_ratings_on_seats(match_id)
    add_up(ledger)


def recount_as(match_id: str, visibility: str) -> None:
    """Recounts one member's finished match against bots, before its `visibility` is changed."""
    match = Finished(*finished_rows(Match.objects.filter(pk=match_id)).get())
    moves = career_moves([match])[match_id]
    before, after = Ledger(), Ledger()
    before.enter(match, moves)
    after.enter(match._replace(visibility=visibility), moves)
    Result.objects.filter(match=match_id).update(visibility=visibility)
    add_up(after)
    for (member, audience, game, figure), count in sorted(before.tallies.items()):
        tally = Tally.objects.filter(member=member, audience=audience, game=game, figure=figure)
        tally.filter(count__lte=count).delete()
        tally.update(count=F("count") - count)


def lock_all_results() -> None:
    """Locks the derived tables, as recording several matches cannot keep to the order of keys.

    Until the transaction ends, pages show the old figures and any match that finishes waits.
    """
    with connection.cursor() as cursor:
        cursor.execute(f"LOCK TABLE {', '.join(DERIVED_TABLES)} IN EXCLUSIVE MODE")


def career_moves(matches: Sequence[Finished]) -> dict[str, list[Made]]:
    """The moves by match id, read only for games that have career figures."""
    wanted = Move.objects.filter(match__in=[m.id for m in matches if CATALOG[m.game].career])
    moves = defaultdict[str, list[Made]](list)
    columns = ("match", "seat", "move", "at", "missed", "ordered", "stand_in")
    for match_id, seat, move, at, *unchosen in wanted.values_list(*columns):
        moves[match_id].append(Made(seat, move, any(unchosen), at))
    return moves


def finished_rows(matches: QuerySet[Match]) -> QuerySet[Match, tuple[Any, ...]]:
    """The fields of `Finished`, in the order in which ratings are applied.

    A position that was tried again counts for nothing.
    """
    return (
        matches.filter(tried_from="")
        .annotate(
            members=ArrayAgg("seats__member", order_by="seats__number"),
            places=ArrayAgg("seats__place", order_by="seats__number"),
            bots=ArrayAgg("seats__bot", order_by="seats__number"),
            stood_in=ArrayAgg("seats__member", filter=Q(seats__stood_in=True), default=[]),
            helped=Q(options__head_start__0__isnull=False)
            | Q(seat_states__contains=[{"hints": True}]),
        )
        .order_by("ended_at", "pk")
        .values_list(*Finished._fields)
    )


def show_ratings_on_seats(match_id: str | None = None) -> None:
    """Copies ratings from the results of one match, or of all."""
    with connection.cursor() as cursor:
        cursor.execute(
            f"""
            UPDATE games_seat seat SET rating = result.rating, rating_change = result.rating_change
            FROM games_result result
            WHERE (seat.match_id, seat.member_id) = (result.match_id, result.member_id)
              AND (seat.rating, seat.rating_change)
                  IS DISTINCT FROM (result.rating, result.rating_change)
              {"AND result.match_id = %s" if match_id else ""}
            """,
            [match_id] if match_id else [],
        )


def add_up(ledger: Ledger) -> None:
    """Adds the ledger's tallies, rivalries and scores to those stored."""
    tallies = [(*key, count) for key, count in ledger.tallies.items()]
    _add(Tally, ["member_id", "audience", "game", "figure"], ["count"], tallies)
    rivalries = [(*key, *counts) for key, counts in ledger.rivalries.items()]
    _add(Rivalry, ["member_id", "reach", "opponent_id"], ["played", "ahead", "behind"], rivalries)
    scores = [(*key, *counts) for key, counts in ledger.scores.items()]
    _add(Score, ["period", "game", "reach", "member_id"], ["parts", "played", "firsts"], scores)


def _lock_ratings(match: Finished) -> list[Rating]:
    players = sorted(match.players)
    newcomers = [Rating(member_id=member, game=match.game) for member in players]
    Rating.objects.bulk_create(newcomers, ignore_conflicts=True)
    ratings = Rating.objects.filter(member__in=players, game=match.game)
    return list(ratings.order_by("member_id").select_for_update())


def _after_earlier_ratings(match: Finished, ratings: Sequence[Rating]) -> Finished:
    """Moves `ended_at` after the players' earlier rated matches, as a rebuild sorts by it.

    Of two matches that finish at once, the one that read the clock first may get the locks last.
    """
    latest = max((rating.changed_at for rating in ratings if rating.changed_at), default=None)
    if latest is None or latest < match.ended_at:
        return match
    ended_at = latest + _A_MOMENT
    Match.objects.filter(pk=match.id).update(ended_at=ended_at)
    Seat.objects.filter(match=match.id).update(ended_at=ended_at)
    return match._replace(ended_at=ended_at)


def _add(
    model: type[Model], keys: list[str], counts: list[str], rows: Sequence[tuple[Any, ...]]
) -> None:
    """An upsert that adds to the counts, which the ORM cannot express."""
    if not rows:
        return
    table = model._meta.db_table
    columns = [list(column) for column in zip(*sorted(rows), strict=True)]
    arrays = ["%s::text[]" if isinstance(first, str) else "%s::bigint[]" for first in rows[0]]
    sums = [f"{count} = {table}.{count} + excluded.{count}" for count in counts]
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({', '.join(keys + counts)})"
            f" SELECT * FROM unnest({', '.join(arrays)})"
            f" ON CONFLICT ({', '.join(keys)}) DO UPDATE SET {', '.join(sums)}",
            columns,
        )
