"""A member's figures, over just those matches that the viewer may see."""

from collections import Counter, defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import F, QuerySet

from accounts.compiled import compiled
from accounts.models import Member
from games.access.caller import Caller
from games.history.finished import visible_results
from games.models import Rating, Rivalry, Tally, Visibility
from games.models.tallies import private_audience


class RatingPoint(NamedTuple):
    at: datetime
    points: int
    change: int


class ShownRating(NamedTuple):
    shown: int
    shown_provisional: bool


class Rival(NamedTuple):
    name: str
    played: int
    ahead: int
    behind: int

    @property
    def level(self) -> int:
        return self.played - self.ahead - self.behind


def tallies(caller: Caller, member_ids: Collection[int]) -> dict[tuple[int, str], Counter[str]]:
    """The tallies by member and game. A game that was never played has an empty one."""
    figures = defaultdict[tuple[int, str], Counter[str]](Counter)
    for member, game, figure, count in _tallies(caller, member_ids):
        figures[member, game][figure] += count
    return figures


@compiled
def _tallies(caller: Caller, member_ids: Collection[int]) -> QuerySet[Tally, Any]:
    audiences: list[str] = [Visibility.PUBLIC]
    if caller.is_member:
        audiences.append(Visibility.MEMBERS)
    if caller.member_id:
        audiences.append(private_audience(caller.member_id))
    rows = Tally.objects.filter(member__in=member_ids, audience__in=audiences)
    return rows.values_list("member", "game", "figure", "count")


def ratings(caller: Caller) -> QuerySet[Rating]:
    """The ratings, best first and provisional ones last, with `shown` and `shown_provisional`."""
    if caller.is_member:
        known = Rating.objects.annotate(shown=F("points"), shown_provisional=F("provisional"))
    else:
        known = Rating.objects.filter(public_points__isnull=False).annotate(
            shown=F("public_points"), shown_provisional=F("public_provisional")
        )
    return known.order_by("shown_provisional", "-shown", "member_id")


def ratings_of(caller: Caller, member: Member) -> dict[str, ShownRating]:
    """The member's ratings, by game."""
    return {game: ShownRating(*shown) for game, *shown in _ratings_of(caller, member.pk)}


@compiled
def _ratings_of(caller: Caller, member_id: int) -> QuerySet[Rating, Any]:
    return ratings(caller).filter(member=member_id).values_list("game", *ShownRating._fields)


def leaders(caller: Caller, game: str) -> QuerySet[Rating]:
    current = ratings(caller).filter(game=game, member__is_active=True, member__deleted_at=None)
    return current.select_related("member")


def rating_points(caller: Caller, member: Member, game: str, most: int) -> list[RatingPoint]:
    """The member's rating after each of their latest rated matches, oldest first."""
    rows = _rated(caller, member.pk, game, most)
    return [RatingPoint(at, points, change or 0) for at, points, change in reversed(rows)]


@compiled
def _rated(caller: Caller, member_id: int, game: str, most: int) -> QuerySet[Any, Any]:
    rated = visible_results(caller, member_id).filter(game=game, rating__isnull=False)
    return rated.order_by("-ended_at").values_list("ended_at", "rating", "rating_change")[:most]


def rivals(caller: Caller, member: Member, start: int, stop: int) -> list[Rival]:
    return [Rival(*row) for row in _rivals(caller, member.pk, start, stop)]


@compiled
def _rivals(caller: Caller, member_id: int, start: int, stop: int) -> QuerySet[Rivalry, Any]:
    facts = ("opponent__name", "played", "ahead", "behind")
    return _rivalries(caller, member_id).values_list(*facts)[start:stop]


def own_rivalry(member: Member, opponent: Member) -> Rivalry | None:
    return _rivalries(Caller.of(member), member.pk).filter(opponent=opponent).first()


def _rivalries(caller: Caller, member_id: int) -> QuerySet[Rivalry]:
    """The member's rivalries, most played first. Private matches count only in their own view."""
    if caller.member_id == member_id:
        reach = Visibility.PRIVATE
    else:
        reach = Visibility.MEMBERS if caller.is_member else Visibility.PUBLIC
    known = Rivalry.objects.filter(member=member_id, reach=reach, opponent__deleted_at=None)
    return known.order_by("-played", "opponent_id")
