"""What the lobby tells of the club as a whole."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from games.catalog import CATALOG
from games.engine.caller import Caller
from games.models import Announcement, Entrant, Match, Result, Status
from games.queries.access import listed_for
from games.queries.compiled import Moment, compiled
from games.queries.tournaments import listed_tournaments

MOST_RESULTS = 5
MOST_TITLES = 3
TITLE_IS_NEWS = timedelta(days=7)
# Matches against bots are passed over, and a club may have nothing else.
MATCHES_SEARCHED = 200


class Win(NamedTuple):
    match_id: str
    game: str
    name: str
    ended_at: datetime

    @property
    def game_name(self) -> str:
        return CATALOG[self.game].rules.name


def announcement() -> Announcement | None:
    return next(iter(_pinned()), None)


@compiled
def _pinned() -> QuerySet[Announcement]:
    return Announcement.objects.exclude(ends_at__lte=Moment(timezone.now)).order_by("pk")[:1]


def recent_wins(caller: Caller, kept_apart: Collection[int]) -> list[Win]:
    """Of matches between people, latest first."""
    return [Win(*row) for row in _wins(caller, kept_apart)]


@compiled
def _wins(caller: Caller, kept_apart: Collection[int]) -> QuerySet[Result, Any]:
    latest = Match.objects.filter(status=Status.FINISHED).order_by("-ended_at")
    wins = Result.objects.filter(
        listed_for(caller),
        match__in=latest.values("pk")[:MATCHES_SEARCHED],
        won=True,
        players__len__gt=1,
        member__is_active=True,
    ).exclude(member__in=kept_apart)
    rows = wins.order_by("-ended_at").values_list("match", "game", "member__name", "ended_at")
    return rows[:MOST_RESULTS]


@compiled
def recent_titles(caller: Caller, kept_apart: Collection[int]) -> QuerySet[Entrant, Any]:
    """Of tournaments decided lately, latest first: the winner's name, and its id, name and end."""
    lately = Moment(lambda: timezone.now() - TITLE_IS_NEWS)
    decided = listed_tournaments(caller).filter(ended_at__gt=lately)
    winners = Entrant.objects.filter(tournament__in=decided, place=1, member__is_active=True)
    latest = winners.exclude(member__in=kept_apart).order_by("-tournament__ended_at")
    facts = ("member__name", "tournament", "tournament__name", "tournament__ended_at")
    return latest.values_list(*facts)[:MOST_TITLES]
