"""Nights in the history. They are made only of the matches that the caller may see."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Q

from games.access.caller import Caller
from games.access.matches import listed_matches
from games.lists.match_rows import MatchRow, match_row, row_columns
from games.models import Match, Status
from games.tables.nights import NightLine, scores_of


class NightRow(NamedTuple):
    latest: MatchRow
    played: int
    score: list[NightLine]


def with_nights(caller: Caller, rows: Sequence[MatchRow]) -> list[MatchRow | NightRow]:
    """The rows, with one for each night in place of its matches."""
    nights = {row.night for row in rows} - {""}
    if not nights:
        return list(rows)
    seen = listed_matches(caller).filter(night__in=nights, status=Status.FINISHED)
    played, scores = Counter(seen.values_list("night", flat=True)), scores_of(seen)
    listed: dict[str, MatchRow | NightRow] = {}
    for row in rows:
        if played[row.night] > 1:
            listed.setdefault(row.night, NightRow(row, played[row.night], scores[row.night]))
        else:
            listed[row.id] = row
    return list(listed.values())


def night_of(caller: Caller, match: Match) -> tuple[list[MatchRow], list[NightLine]]:
    """The finished matches of a visible match's night, in order, and their score."""
    if not match.night:
        return [], []
    listed = listed_matches(caller).filter(night=match.night).values("pk")
    seen = Match.objects.filter(Q(pk__in=listed) | Q(pk=match.pk), status=Status.FINISHED)
    rows = seen.order_by("ended_at").values_list(*row_columns())
    return [match_row(columns) for columns in rows], scores_of(seen).get(match.night, [])
