"""What the lobby tells of the club as a whole."""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.compiled import CallTime, compiled
from games.access.caller import Caller
from games.access.matches import listed_for
from games.catalog import CATALOG
from games.models import Announcement, Entrant, Match, Result, Status
from games.tournaments.listing import listed_tournaments

MOST_RESULTS = 5
MOST_TITLES = 3
# More are read than shown, as some may be kept from a reader.
MOST_READ = 40
TITLE_IS_NEWS = timedelta(days=7)
# The search is bounded, as it skips matches against bots and a club may have no others.
MATCHES_SEARCHED = 200


class RecentWin(NamedTuple):
    member_id: int
    name: str
    at: datetime
    match_id: str
    game: str

    @property
    def game_name(self) -> str:
        return CATALOG[self.game].rules.name


class RecentTitle(NamedTuple):
    member_id: int
    name: str
    at: datetime
    tournament_id: str
    tournament: str


Won = TypeVar("Won", RecentWin, RecentTitle)


def announcement() -> Announcement | None:
    return next(iter(_pinned()), None)


@compiled
def _pinned() -> QuerySet[Announcement]:
    return Announcement.objects.exclude(ends_at__lte=CallTime(timezone.now)).order_by("pk")[:1]


def without(latest: Iterable[Won], kept_apart: Collection[int], most: int) -> list[Won]:
    return list(islice((each for each in latest if each.member_id not in kept_apart), most))


def latest_wins(caller: Caller) -> list[RecentWin]:
    """The latest wins in matches between people, latest first."""
    return [RecentWin._make(row) for row in _wins(caller)]


@compiled
def _wins(caller: Caller) -> QuerySet[Result, Any]:
    latest = Match.objects.filter(status=Status.FINISHED).order_by("-ended_at")
    wins = Result.objects.filter(
        listed_for(caller),
        match__in=latest.values("pk")[:MATCHES_SEARCHED],
        won=True,
        players__len__gt=1,
        member__is_active=True,
    )
    facts = ("member", "member__name", "ended_at", "match", "game")
    return wins.order_by("-ended_at", "member").values_list(*facts)[:MOST_READ]


def latest_titles(stranger: Caller) -> list[tuple[set[int] | None, RecentTitle]]:
    """The winners of tournaments decided lately, latest first.

    Each comes with the members who may see it, or None if it is listed.
    """
    return [
        (None if listed else {organiser, *entrants}, RecentTitle._make(row))
        for listed, organiser, entrants, *row in _titles(stranger)
    ]


@compiled
def _titles(stranger: Caller) -> QuerySet[Entrant, Any]:
    lately = CallTime(lambda: timezone.now() - TITLE_IS_NEWS)
    winners = Entrant.objects.filter(
        tournament__ended_at__gt=lately, place=1, member__is_active=True
    )
    listed = Exists(listed_tournaments(stranger).filter(pk=OuterRef("tournament")))
    entrants = Entrant.objects.filter(tournament=OuterRef("tournament"))
    return winners.order_by("-tournament__ended_at", "member").values_list(
        listed,
        "tournament__organiser",
        ArraySubquery(entrants.exclude(state=Entrant.State.REMOVED).values("member")),
        *("member", "member__name", "tournament__ended_at", "tournament", "tournament__name"),
    )[:MOST_READ]
