"""A member's figures, over just those matches that the viewer may see."""

from collections import Counter, defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from django.db.models import F, QuerySet

from accounts.models import Member
from games.models import Rating, Rivalry, Tally, Visibility
from games.models.tallies import private_audience
from games.queries.access import Viewer, member_id_of
from games.queries.history import visible_results


class RatingPoint(NamedTuple):
    at: datetime
    points: int
    change: int


def tallies(viewer: Viewer, member_ids: Collection[int]) -> dict[tuple[int, str], Counter[str]]:
    """By member and game; empty for a game that was never played."""
    audiences: list[str] = [Visibility.PUBLIC]
    if viewer_id := member_id_of(viewer):
        audiences += [Visibility.MEMBERS, private_audience(viewer_id)]
    rows = Tally.objects.filter(member__in=member_ids, audience__in=audiences)
    figures = defaultdict[tuple[int, str], Counter[str]](Counter)
    for member, game, figure, count in rows.values_list("member", "game", "figure", "count"):
        figures[member, game][figure] += count
    return figures


def ratings(viewer: Viewer) -> QuerySet[Rating]:
    """Best first, provisional ones last, each with its `shown` points and `shown_provisional`."""
    if member_id_of(viewer):
        known = Rating.objects.annotate(shown=F("points"), shown_provisional=F("provisional"))
    else:
        known = Rating.objects.filter(public_points__isnull=False).annotate(
            shown=F("public_points"), shown_provisional=F("public_provisional")
        )
    return known.order_by("shown_provisional", "-shown", "member_id")


def leaders(viewer: Viewer, game: str) -> QuerySet[Rating]:
    current = ratings(viewer).filter(game=game, member__is_active=True, member__deleted_at=None)
    return current.select_related("member")


def rating_points(viewer: Viewer, member: Member, game: str, most: int) -> list[RatingPoint]:
    """After each of the latest rated matches, oldest first."""
    rated = visible_results(viewer, member).filter(game=game, rating__isnull=False)
    rows = rated.order_by("-ended_at").values_list("ended_at", "rating", "rating_change")[:most]
    return [RatingPoint(at, points or 0, change or 0) for at, points, change in rows][::-1]


def rivalries(viewer: Viewer, member: Member) -> QuerySet[Rivalry]:
    """Most played first. Private matches count on the member's own page alone."""
    viewer_id = member_id_of(viewer)
    if viewer_id is None:
        reach = Visibility.PUBLIC
    else:
        reach = Visibility.PRIVATE if viewer_id == member.pk else Visibility.MEMBERS
    known = Rivalry.objects.filter(member=member, reach=reach, opponent__deleted_at=None)
    return known.select_related("opponent").order_by("-played", "opponent_id")


def own_rivalry(viewer: Member, opponent: Member) -> Rivalry | None:
    return rivalries(viewer, viewer).filter(opponent=opponent).first()
