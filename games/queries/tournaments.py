"""Who may see a tournament, and the lists of them."""

from django.db.models import Count, Exists, F, OuterRef, Prefetch, Q, QuerySet

from games.engine.caller import Caller
from games.engine.reading import checked_id
from games.models import Entrant, Tournament, Visibility
from games.queries.access import listed_for
from games.queries.compiled import compiled
from games.refusals import Refusal

Status, State = Tournament.Status, Entrant.State


def visible_tournament(tournament_id: str, caller: Caller) -> Tournament:
    """Whoever has the link may see it, unless it is for members only. Raises Refusal."""
    try:
        found = Tournament.objects.select_related("organiser").get(pk=checked_id(tournament_id))
    except (Refusal, Tournament.DoesNotExist):
        raise Refusal("no_tournament") from None
    if found.visibility == Visibility.MEMBERS and not caller.is_member:
        raise Refusal("no_tournament")
    return found


def admits_to_club(tournament_id: str) -> bool:
    """Like a private table's link, a private tournament's lets its holder into the club."""
    going = Tournament.objects.filter(pk=tournament_id, ended_at=None)
    return going.filter(visibility=Visibility.PRIVATE).exists()


def listed_tournaments(caller: Caller) -> QuerySet[Tournament]:
    """A private one is listed only for its organiser, its entrants and those invited to it."""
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
    """Those that are finished, latest first, with `winners`: a list of entrants."""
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


def _own(caller: Caller) -> QuerySet[Entrant]:
    return Entrant.objects.filter(tournament=OuterRef("pk"), member_id=caller.member_id or 0)
