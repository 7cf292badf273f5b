"""Finished matches, newest first. A page reads an index in order and stops when it is full."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Any

from django.core.paginator import Page
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.compiled import compiled, compiled_for_any
from accounts.models import Member
from games.access.caller import Caller
from games.access.matches import listed_for, listed_matches
from games.lists.match_rows import MatchRow, match_row, row_columns
from games.lists.paging import page_from
from games.models import Match, Result, Seat, Status

MATCHES_A_PAGE = 20


@dataclass(frozen=True)
class Filters:
    member: Member | None = None
    opponent: Member | None = None
    """This and `won` apply only if `member` is set."""
    won: bool | None = None
    game: str = ""
    pace: str = ""
    since: date | None = None
    until: date | None = None
    """Both days are included, in the active time zone."""


def find_matches(
    caller: Caller, filters: Filters, page: str | int | None = 1, size: int = MATCHES_A_PAGE
) -> "Page[MatchRow]":
    wanted = (
        filters.member and filters.member.pk,
        filters.opponent and filters.opponent.pk,
        filters.won,
        filters.game,
        filters.pace,
        filters.since and _dawn(filters.since),
        filters.until and _dawn(filters.until + timedelta(days=1)),
    )

    def read(start: int, stop: int) -> list[MatchRow]:
        return [match_row(columns) for columns in _finished(caller, start, stop, *wanted)]

    return page_from(read, page, size)


@compiled
def _finished(
    caller: Caller,
    start: int,
    stop: int,
    member_id: Any,
    opponent_id: Any,
    won: Any,
    *common: Any,
) -> QuerySet[Match, Any]:
    lookups = zip(("game", "pace", "ended_at__gte", "ended_at__lt"), common, strict=True)
    narrowed = Q(**{lookup: value for lookup, value in lookups if value})
    if member_id:
        ids = _member_ids(caller, member_id, opponent_id, won, narrowed)
    else:
        ids = _club_ids(caller, narrowed)
    # The ids first, so that no seats are read for the pages that are skipped.
    matches = Match.objects.filter(pk__in=ids[start:stop])
    return matches.order_by("-ended_at", "-pk").values_list(*row_columns())


def visible_results(caller: Caller, member_id: int) -> QuerySet[Result]:
    """The member's results that the caller may see: the rule of `listed_matches`, with no join."""
    results = Result.objects.filter(member=member_id)
    caller_id = caller.member_id
    if caller_id is None:
        return results.filter(listed_for(caller))
    return results.filter(listed_for(caller) | Q(players__contains=[caller_id]))


def matches_in_play(caller: Caller, member: Member, most: int) -> list[MatchRow]:
    # A separate query, so that the plan starts from the member's few seats in a club of any size.
    going = [match_id for (match_id,) in _going(member.pk)]
    return [match_row(columns) for columns in _in_play(caller, going, most)]


@compiled_for_any
def _going(member_id: int) -> QuerySet[Seat, tuple[str]]:
    return Seat.objects.filter(member=member_id, ended_at=None).values_list("match")


@compiled
def _in_play(caller: Caller, ids: list[str], most: int) -> QuerySet[Match, Any]:
    playing = listed_matches(caller).filter(pk__in=ids, status=Status.PLAYING)
    return playing.order_by("-started_at").values_list(*row_columns())[:most]


def _member_ids(
    caller: Caller, member_id: int, opponent_id: int | None, won: bool | None, narrowed: Q
) -> QuerySet[Any, Any]:
    results = visible_results(caller, member_id).filter(narrowed)
    if opponent_id:
        results = results.filter(players__contains=[opponent_id])
    if won is not None:
        results = results.filter(won=won)
    return results.order_by("-ended_at", "-match_id").values("match_id")


def _club_ids(caller: Caller, narrowed: Q) -> QuerySet[Any, Any]:
    matches = listed_matches(caller).filter(narrowed, status=Status.FINISHED, tried_from="")
    return matches.order_by("-ended_at", "-pk").values("pk")


def _dawn(day: date) -> datetime:
    return timezone.make_aware(datetime.combine(day, time.min))
