"""Finished matches, newest first. A page reads an index in order and stops when it is full."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Member
from games.engine.caller import Caller
from games.models import Match, Result, Seat, Status
from games.queries.access import listed_for, listed_matches
from games.queries.paging import page_of
from games.queries.seats import with_seats

MATCHES_A_PAGE = 20


@dataclass(frozen=True)
class Filters:
    member: Member | None = None
    opponent: Member | None = None
    """With a member only, as is `won`."""
    won: bool | None = None
    game: str = ""
    pace: str = ""
    since: date | None = None
    until: date | None = None
    """Both days are included, in the active time zone."""


def find_matches(
    caller: Caller, filters: Filters, page: str | int | None = 1, size: int = MATCHES_A_PAGE
) -> "Page[Match]":
    """With their seats and members. Three queries."""
    if filters.member:
        found = page_of(_member_ids(caller, filters.member, filters), page, size)
    else:
        found = page_of(_club_ids(caller, filters), page, size)
    matches = with_seats(Match.objects.all()).in_bulk(list(found))
    paginator: Paginator[Any] = found.paginator
    return Page([matches[pk] for pk in found], found.number, paginator)


def visible_results(caller: Caller, member: Member) -> QuerySet[Result]:
    """`games.queries.access.listed_matches`, for rows that need no join."""
    results = Result.objects.filter(member=member)
    caller_id = caller.member_id
    if caller_id is None:
        return results.filter(listed_for(caller))
    return results.filter(listed_for(caller) | Q(players__contains=[caller_id]))


def matches_in_play(caller: Caller, member: Member, most: int) -> list[Match]:
    going = Seat.objects.filter(member=member, ended_at=None).values_list("match", flat=True)
    # Listed first, so that the plan starts from the member's few seats whatever the club's size.
    playing = listed_matches(caller).filter(pk__in=list(going), status=Status.PLAYING)
    return list(with_seats(playing).order_by("-started_at")[:most])


def _member_ids(caller: Caller, member: Member, filters: Filters) -> QuerySet[Result, str]:
    results = visible_results(caller, member).filter(_common(filters))
    if filters.opponent:
        results = results.filter(players__contains=[filters.opponent.pk])
    if filters.won is not None:
        results = results.filter(won=filters.won)
    return results.order_by("-ended_at", "-match_id").values_list("match_id", flat=True)


def _club_ids(caller: Caller, filters: Filters) -> QuerySet[Match, str]:
    matches = listed_matches(caller).filter(_common(filters), status=Status.FINISHED, tried_from="")
    return matches.order_by("-ended_at", "-pk").values_list("pk", flat=True)


def _common(filters: Filters) -> Q:
    wanted = {
        "game": filters.game,
        "pace": filters.pace,
        "ended_at__gte": filters.since and _dawn(filters.since),
        "ended_at__lt": filters.until and _dawn(filters.until + timedelta(days=1)),
    }
    return Q(**{lookup: value for lookup, value in wanted.items() if value})


def _dawn(day: date) -> datetime:
    return timezone.make_aware(datetime.combine(day, time.min))
