"""Who may see a tournament, and the lists of them."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import Any

from django.db.models import (
    Count,
    Exists,
    F,
    OuterRef,
    Prefetch,
    Q,
    QuerySet,
    prefetch_related_objects,
)
from django.utils import timezone

from accounts.compiled import CallTime, compiled, compiled_for_any
from accounts.models import Member
from games.access.caller import Caller
from games.access.matches import checked_id, listed_for
from games.models import Entrant, Tournament, Visibility
from games.models.tournaments import CHECK_IN_OPENS
from games.refusals import Refusal

Status, State = Tournament.Status, Entrant.State


def may_see_tournament(tournament: Tournament, caller: Caller) -> bool:
    """Whoever has the link may see it, unless it is for members only."""
    return tournament.visibility != Visibility.MEMBERS or caller.is_member


def visible_tournament(tournament_id: str, caller: Caller) -> Tournament:
    """Raises Refusal."""
    with suppress(Refusal):
        for found in tournament_with_id(checked_id(tournament_id)):
            if may_see_tournament(found, caller):
                return found
    raise Refusal("no_tournament")


@compiled_for_any
def tournament_with_id(tournament_id: str) -> QuerySet[Tournament]:
    return Tournament.objects.filter(pk=tournament_id).select_related("organiser", "series")


def listed_tournaments(caller: Caller) -> QuerySet[Tournament]:
    """The tournaments listed for the caller.

    A private one is listed only for its organiser, its entrants and those invited to it.
    """
    listed = listed_for(caller)
    if caller.member_id:
        listed |= Q(organiser=caller.member_id) | Q(
            Exists(_own(caller).exclude(state=State.REMOVED))
        )
    return Tournament.objects.filter(listed)


@compiled
def coming_up(caller: Caller, most: int) -> QuerySet[Tournament]:
    """Those that are planned or running, soonest first, with `players` and `entered`."""
    return (
        listed_tournaments(caller)
        .filter(status__in=[Status.PLANNED, Status.RUNNING])
        .annotate(
            players=Count("entrants", filter=Q(entrants__state=State.ENTERED)),
            entered=Exists(_own(caller).filter(state=State.ENTERED)),
        )
        .order_by(F("starts_at").asc(nulls_last=True), "created_at")[:most]
    )


def decided(caller: Caller) -> QuerySet[Tournament]:
    """The finished tournaments, latest first, with `winners`: a list of entrants."""
    winners = Entrant.objects.filter(place=1).select_related("member")
    return (
        listed_tournaments(caller)
        .filter(status=Status.FINISHED)
        .prefetch_related(Prefetch("entrants", winners, to_attr="winners"))
        .order_by("-ended_at")
    )


@compiled
def won_by(caller: Caller, member_id: int, most: int) -> QuerySet[Tournament]:
    wins = Entrant.objects.filter(member=member_id, place=1).values("tournament")
    return listed_tournaments(caller).filter(pk__in=wins).order_by("-ended_at")[:most]


def following_for(tournament: Tournament, viewer: object) -> Tournament | None:
    """The next week or season, if the viewer may have its link."""
    return first_reached(tournament, Tournament.objects.filter(previous=tournament), viewer)


def successors(tournament: Tournament) -> list[Tournament]:
    """Where its link leads on to: the coming week of its series, or else the one after it."""
    found = list(Tournament.objects.filter(previous=tournament))
    if tournament.series:
        coming = tournament.series.weeks.filter(ended_at=None, day__gt=tournament.day)
        found[:0] = coming.order_by("day")[:1]
    prefetch_related_objects(found, "entrants")
    return found


def first_reached(
    tournament: Tournament, later: Iterable[Tournament], viewer: object
) -> Tournament | None:
    """The first of `later` whose link, which gives access to it, the viewer may have.

    They may if it is no more private than this one, they have an entry, or they run this.
    """
    for each in later:
        if each.visibility in (Visibility.PUBLIC, tournament.visibility):
            return each
        if isinstance(viewer, Member) and (
            tournament.is_run_by(viewer) or viewer.pk in (e.member_id for e in each.entrants.all())
        ):
            return each
    return None


def evenings_at_hand(member_ids: Collection[int]) -> list[tuple[int, str, bool, bool]]:
    """These members' evenings whose check-in is open.

    For each: the member, its id, whether it is rated, and whether they have checked in.
    """
    # An open page renews a check-in well before it lapses.
    lately = timezone.now() - CHECK_IN_OPENS / 2
    return [
        (member, pk, rated, at is not None and (starts_at is not None or at > lately))
        for member, pk, rated, at, starts_at in _at_hand(member_ids)
    ]


@compiled
def _at_hand(member_ids: Collection[int]) -> QuerySet[Entrant, Any]:
    soon = CallTime(lambda: timezone.now() + CHECK_IN_OPENS)
    return Entrant.objects.filter(
        Q(tournament__starts_at=None) | Q(tournament__starts_at__lte=soon),
        member__in=member_ids,
        state=State.ENTERED,
        tournament__kind=Tournament.Kind.EVENING,
        tournament__status__in=[Status.PLANNED, Status.RUNNING],
    ).values_list(
        "member", "tournament", "tournament__rated", "checked_in_at", "tournament__starts_at"
    )


def _own(caller: Caller) -> QuerySet[Entrant]:
    return Entrant.objects.filter(tournament=OuterRef("pk"), member_id=caller.member_id or 0)
