"""Which match or tournament a paired screen shows now."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db.models import OuterRef, Q, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import Member, Screen
from games.access.caller import Caller
from games.access.matches import visible_match
from games.models import Entrant, Fixture, Match, Move, Pace, Seat, Status, Tournament
from games.models.tournaments import CHECK_IN_OPENS
from games.refusals import Refusal
from games.tournaments.listing import visible_tournament

# Time to see the last cards of a match before its result covers them.
LAST_LOOK = timedelta(seconds=7)
RESULT_STAYS = timedelta(hours=1)
# A table at which the member has not moved for this long gives way to an evening.
AT_REST = timedelta(minutes=15)
A_NIGHT = timedelta(hours=12)
LATEST_SEATS = 10


def subject_of(screen: Screen) -> Match | Tournament | None:
    now, caller = timezone.now(), Caller.of(screen.member)
    match, touched = _own_match(screen.member, now)
    tournament = _chosen(screen, caller, now) or _own_evening(screen.member, caller, now)
    if tournament is None:
        return match
    if match and not Fixture.objects.filter(match=match).exists():
        is_played = is_on_the_table(match, now) and touched > now - AT_REST
        if is_played or (tournament.ended_at and tournament.ended_at < touched):
            return match
    return _only_table(tournament, caller, now) or tournament


def is_on_the_table(match: Match, now: datetime) -> bool:
    """Whether the match is open, is being played, or has only just ended."""
    return match.ended_at is None or match.ended_at > now - LAST_LOOK


def _ended_lately(now: datetime) -> Q:
    """An end that lies ahead is from before the wall clock stepped back."""
    return Q(ended_at__gt=now - RESULT_STAYS, ended_at__lt=now + LAST_LOOK)


def _own_match(member: Member, now: datetime) -> tuple[Match | None, datetime]:
    """The live table that the member sat down at last, and when they last moved or it ended.

    Once it has ended, it gives way to an earlier one that is still open or has been played since.
    """
    recent = Q(ended_at=None) | Q(_ended_lately(now), match__started_at__isnull=False)
    seats = Seat.objects.filter(recent, member=member, match__pace=Pace.LIVE)
    moves = Move.objects.filter(match=OuterRef("match"), seat=OuterRef("number"))
    last_move = moves.filter(missed=False, stand_in=False).order_by("-step").values("at")[:1]
    rows = list(
        seats.filter(match__shared_deal=None, match__tried_from="")
        .annotate(
            touched=Coalesce(
                "ended_at", Subquery(last_move), "match__started_at", "match__created_at"
            )
        )
        .filter(touched__gt=now - A_NIGHT)
        .order_by("-pk")
        .values_list("match", "touched", "match__status")[:LATEST_SEATS]
    )
    if not rows:
        return None, now
    match_id, touched, status = rows[0]
    if status not in (Status.OPEN, Status.PLAYING) and touched <= now - LAST_LOOK:
        going = [row for row in rows if row[2] == Status.OPEN or row[1] > touched]
        match_id, touched, status = (going or rows)[0]
    return Match.objects.filter(pk=match_id).first(), touched


def _chosen(screen: Screen, caller: Caller, now: datetime) -> Tournament | None:
    with suppress(Refusal):
        tournament = visible_tournament(screen.tournament_id, caller)
        if tournament.ended_at is None or tournament.ended_at > now - RESULT_STAYS:
            return tournament
    return None


def _own_evening(member: Member, caller: Caller, now: datetime) -> Tournament | None:
    """The evening that the member organises or has entered, from its check-in to its podium."""
    entered = Entrant.objects.filter(member=member, state=Entrant.State.ENTERED)
    near = Q(starts_at__lte=now + CHECK_IN_OPENS) | Q(starts_at=None, created_at__gt=now - A_NIGHT)
    evenings = Tournament.objects.filter(
        Q(organiser=member) | Q(pk__in=entered.values("tournament")),
        Q(status=Tournament.Status.RUNNING)
        | Q(near, status=Tournament.Status.PLANNED)
        | Q(_ended_lately(now), status=Tournament.Status.FINISHED),
        kind=Tournament.Kind.EVENING,
    )
    # The statuses sort as running, planned and finished.
    evenings = evenings.order_by("-status", "-ended_at", "-created_at")
    for evening_id in evenings.values_list("pk", flat=True)[:1]:
        with suppress(Refusal):
            return visible_tournament(evening_id, caller)
    return None


def _only_table(tournament: Tournament, caller: Caller, now: datetime) -> Match | None:
    """A round of one table, such as the final, is shown as that table."""
    last = tournament.rounds.last() if tournament.is_evening else None
    tables = list(last.fixtures.values_list("match", flat=True)[:2]) if last else []
    if len(tables) == 1:
        with suppress(Refusal):
            match = visible_match(tables[0], caller)
            return match if is_on_the_table(match, now) else None
    return None
