"""What the lobby tells of the club as a whole."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from django.utils import timezone

from games.catalog import CATALOG
from games.engine.caller import Caller
from games.models import Announcement, Match, Result, Status
from games.queries.access import listed_for

MOST_RESULTS = 5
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
    return Announcement.objects.exclude(ends_at__lte=timezone.now()).first()


def recent_wins(caller: Caller, kept_apart: Collection[int]) -> list[Win]:
    """Of matches between people, latest first."""
    latest = Match.objects.filter(status=Status.FINISHED).order_by("-ended_at")
    wins = Result.objects.filter(
        listed_for(caller),
        match__in=latest.values("pk")[:MATCHES_SEARCHED],
        won=True,
        players__len__gt=1,
        member__is_active=True,
    ).exclude(member__in=kept_apart)
    rows = wins.order_by("-ended_at").values_list("match", "game", "member__name", "ended_at")
    return [Win(*row) for row in rows[:MOST_RESULTS]]
