"""A member's figures, over just those matches that the viewer may see."""

from collections import Counter, defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from django.db.models import F, QuerySet

from accounts.models import Member
from games.engine.caller import Caller
from games.models import Rating, Rivalry, Tally, Visibility
from games.models.tallies import private_audience
from games.queries.history import visible_results


class RatingPoint(NamedTuple):
    at: datetime
    points: int
    change: int


def tallies(caller: Caller, member_ids: Collection[int]) -> dict[tuple[int, str], Counter[str]]:
    """By member and game; empty for a game that was never played."""
    audiences: list[str] = [Visibility.PUBLIC]
    if caller.is_member:
        audiences.append(Visibility.MEMBERS)
    if caller.member_id:
        audiences.append(private_audience(caller.member_id))
    rows = Tally.objects.filter(member__in=member_ids, audience__in=audiences)
    figures = defaultdict[tuple[int, str], Counter[str]](Counter)
    for member, game, figure, count in rows.values_list("member", "game", "figure", "count"):
        figures[member, game][figure] += count
    return figures


def ratings(caller: Caller) -> QuerySet[Rating]:
    """Best first, provisional ones last, each with its `shown` points and `shown_provisional`."""
    if caller.is_member:
        known = Rating.objects.annotate(shown=F("points"), shown_provisional=F("provisional"))
    else:
        known = Rating.objects.filter(public_points__isnull=False).annotate(
            shown=F("public_points"), shown_provisional=F("public_provisional")
        )
    return known.order_by("shown_provisional", "-shown", "member_id")


def leaders(caller: Caller, game: str) -> QuerySet[Rating]:
    current = ratings(caller).filter(game=game, member__is_active=True, member__deleted_at=None)
    return current.select_related("member")


def rating_points(caller: Caller, member: Member, game: str, most: int) -> list[RatingPoint]:
    """After each of the latest rated matches, oldest first."""
    rated = visible_results(caller, member).filter(game=game, rating__isnull=False)
    rows = rated.order_by("-ended_at").values_list("ended_at", "rating", "rating_change")[:most]
    return [RatingPoint(at, points or 0, change or 0) for at, points, change in rows][::-1]


def rivalries(caller: Caller, member: Member) -> QuerySet[Rivalry]:
    """Most played first. Private matches count on the member's own page alone."""
    if caller.member_id == member.pk:
        reach = Visibility.PRIVATE
    else:
        reach = Visibility.MEMBERS if caller.is_member else Visibility.PUBLIC
    known = Rivalry.objects.filter(member=member, reach=reach, opponent__deleted_at=None)
    return known.select_related("opponent").order_by("-played", "opponent_id")


def own_rivalry(member: Member, opponent: Member) -> Rivalry | None:
    return rivalries(Caller(member.pk), member).filter(opponent=opponent).first()
