"""The evenings that the lobby shows: a member's invitations and news, and the next one."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.compiled import CallTime, compiled
from games.access.caller import Caller
from games.models import Entrant, Tournament
from games.tournaments.listing import listed_tournaments

MOST_INVITATIONS = 5
MOST_NEWS = 3
# For a league, or an evening with no time. Otherwise it is news until that evening is over.
CANCELLED_IS_NEWS = timedelta(days=7)
AN_EVENING = timedelta(hours=6)
_TO_COME = [Tournament.Status.PLANNED, Tournament.Status.RUNNING]


class Evening(NamedTuple):
    """An evening or a league. Its attributes are named as in `Tournament`."""

    id: str
    name: str
    status: str
    starts_at: datetime | None
    organiser_id: int

    def get_absolute_url(self) -> str:
        return f"/tournaments/{self.id}/"

    def get_status_display(self) -> str:
        return str(Tournament.Status(self.status).label)


class OwnEntry(NamedTuple):
    state: str
    news: str
    tournament: Evening


def entries_of(member_ids: Collection[int]) -> defaultdict[int, list[OwnEntry]]:
    """By member, soonest first: those in tournaments to come, or just called off."""
    entries = defaultdict(list)
    for member_id, state, news, *facts in _entries(member_ids):
        entries[member_id].append(OwnEntry(state, news, Evening(*facts)))
    return entries


@compiled
def _entries(member_ids: Collection[int]) -> QuerySet[Entrant, Any]:
    lately = CallTime(lambda: timezone.now() - CANCELLED_IS_NEWS)
    tonight = CallTime(lambda: timezone.now() - AN_EVENING)
    fresh = Q(tournament__starts_at__gt=tonight) | Q(tournament__ended_at__gt=lately) & (
        Q(tournament__starts_at=None) | Q(tournament__kind=Tournament.Kind.LEAGUE)
    )
    called_off = Q(fresh, news=Entrant.News.CANCELLED)
    entries = Entrant.objects.filter(
        Q(tournament__status__in=_TO_COME) | called_off, member__in=member_ids
    ).exclude(state=Entrant.State.REMOVED)
    facts = (f"tournament__{name}" for name in Evening._fields)
    return entries.order_by(*_soonest("tournament__")).values_list(
        "member", "state", "news", *facts
    )


def inviting(entries: Iterable[OwnEntry], kept_apart: Collection[int]) -> list[Evening]:
    """The evenings and leagues that wait for the member's answer."""
    return [
        each
        for state, _, each in entries
        if state == Entrant.State.INVITED
        and each.status in _TO_COME
        and each.organiser_id not in kept_apart
    ][:MOST_INVITATIONS]


def news_in(entries: Iterable[OwnEntry], member_id: int) -> list[OwnEntry]:
    """What others have done to the member's evenings, until the member dismisses it."""

    def is_news(state: str, news: str, tournament: Evening) -> bool:
        if news == Entrant.News.CANCELLED:
            return tournament.organiser_id != member_id
        is_ahead = tournament.status == Tournament.Status.PLANNED or news == Entrant.News.ENTERED
        return state == Entrant.State.ENTERED and is_ahead

    return [each for each in entries if each.news and is_news(*each)][:MOST_NEWS]


def dismiss_news(tournament_id: str, member_id: int) -> None:
    Entrant.objects.filter(tournament=tournament_id, member=member_id).update(news="")


def coming(stranger: Caller) -> list[tuple[bool, Evening]]:
    """Every evening to come, soonest first, with whether it is listed for the stranger."""
    return [(listed, Evening(*facts)) for listed, *facts in _coming(stranger)]


@compiled
def _coming(stranger: Caller) -> QuerySet[Tournament, Any]:
    listed = Exists(listed_tournaments(stranger).filter(pk=OuterRef("pk")))
    evenings = Tournament.objects.filter(kind=Tournament.Kind.EVENING, status__in=_TO_COME)
    return evenings.order_by(*_soonest()).values_list(listed, *Evening._fields)


def next_evening(
    evenings: Iterable[tuple[bool, Evening]], entries: Iterable[OwnEntry], member_id: int
) -> Evening | None:
    own = {entry.tournament.id for entry in entries}
    for listed, evening in evenings:
        if listed or evening.id in own or evening.organiser_id == member_id:
            return evening
    return None


def _soonest(through: str = "") -> tuple[Any, str]:
    return F(f"{through}starts_at").asc(nulls_last=True), f"{through}created_at"
