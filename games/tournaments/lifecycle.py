"""The one way in which a tournament changes, and how one begins and ends.

Lock a tournament first, then members, then matches.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from accounts.blocks import blocked_ids
from accounts.club import club_settings
from accounts.models import Member
from games.engine import broadcast
from games.models import Entrant, Fixture, Tournament
from games.tournaments import notices
from games.tournaments.notices import Kind
from games.tournaments.overview import Overview
from games.tournaments.plan import Plan

Status, State = Tournament.Status, Entrant.State

# One that has no starting time is cancelled after this long.
KEPT_UNSTARTED = timedelta(days=30)
LONGEST_EVENING_PAUSE = timedelta(days=1)
# About what it takes to seat one player and deal their cards.
DEALING_TIME = timedelta(milliseconds=10)
WEEK = timedelta(days=7)


@contextmanager
def changing(tournament_id: str) -> Iterator[Tournament]:
    """Locks it, and afterwards works out what is due next, saves it, and tells its pages."""
    with transaction.atomic():
        tournament = Tournament.objects.select_for_update(no_key=True).get(pk=tournament_id)
        before = tournament.status
        tournament.revision += 1
        tournament.due_at = None
        yield tournament
        _schedule(tournament)
        tournament.save()
        _announce(tournament, lobby=before != tournament.status or before == Status.PLANNED)


def found(organiser: Member, plan: Plan, previous: Tournament | None = None) -> Tournament:
    """The plan must have been checked. Those who took part in `previous` are invited."""
    tournament = Tournament(organiser=organiser, previous=previous, **asdict(plan))
    tournament.next_round_at = plan.starts_at
    _schedule(tournament)
    tournament.save(force_insert=True)
    if previous:
        field = previous.entrants.filter(state=State.ENTERED, member__is_active=True)
        if tournament.rated or tournament.visibility == "members":
            field = field.filter(member__is_guest=False)
        invited = set(field.values_list("member", flat=True)) - blocked_ids(organiser.pk)
        Entrant.objects.bulk_create(
            Entrant(tournament=tournament, member_id=pk, state=State.INVITED) for pk in invited
        )
        # Next week's evening is made while this one is played, so its invitation waits.
        send_at = plan.starts_at - timedelta(days=2) if plan.weekly and plan.starts_at else None
        for member_id in invited:
            notices.tell(tournament, member_id, Kind.INVITED, send_at=send_at)
    notices.post_planned(tournament)
    _announce(tournament, lobby=True)
    return tournament


def repeat(tournament: Tournament, planned_for: datetime | None) -> None:
    """Makes next week's evening, at the same time on the organiser's clock."""
    organiser = tournament.organiser
    if not (tournament.weekly and planned_for and organiser.is_active):
        return
    if not Tournament.objects.filter(previous=tournament).exists():
        zone = organiser.zone if organiser.time_zone_known else club_settings().zone
        starts_at = planned_for.astimezone(zone) + WEEK
        while starts_at <= timezone.now():
            starts_at += WEEK
        found(organiser, replace(Plan.of(tournament), starts_at=starts_at), tournament)


def end(tournament: Tournament) -> None:
    """Matches that are still going go on, and score nothing. With no result it is cancelled."""
    now = timezone.now()
    Fixture.objects.filter(round__tournament=tournament, match__ended_at=None).update(counts=False)
    tournament.rounds.filter(ended_at=None).update(ended_at=now)
    overview = Overview(tournament)
    lines = [line for line in overview.standings if line.played]
    was_planned = tournament.status == Status.PLANNED
    tournament.status = Status.FINISHED if lines else Status.CANCELLED
    tournament.ended_at, tournament.paused = now, False
    for member_id in overview.entrants:
        notices.withdraw(tournament, member_id, Kind.INVITED, Kind.REMINDER, Kind.CHANGED)
    if not lines:
        notices.withdraw_post(tournament)
        for entrant in overview.entered if was_planned or not tournament.is_evening else ():
            notices.tell(tournament, entrant.member_id, Kind.CHANGED, cancelled=True)
        return
    for line in lines:
        entrant = overview.entrants[line.player]
        tournament.entrants.filter(pk=entrant.pk).update(place=line.place)
        if not tournament.is_evening and entrant.state == State.ENTERED:
            facts = {"place": line.place, "count": len(overview.standings)}
            notices.tell(tournament, line.player, Kind.DECIDED, **facts)  # type: ignore[arg-type]
    winners = [overview.member(line.player) for line in lines if line.place == 1]
    notices.post_winners(tournament, [winner.display_name for winner in winners])


def dealing_starts_at(tournament: Tournament) -> datetime | None:
    """A little before a break ends, so that a large field has its tables as the count runs out."""
    due = tournament.next_round_at
    if due is None or not tournament.is_evening or tournament.status != Status.RUNNING:
        return due
    here = tournament.entrants.filter(state=State.ENTERED, checked_in_at__isnull=False)
    return due - here.count() * DEALING_TIME


def abandoned_at(tournament: Tournament) -> datetime | None:
    """When a paused evening ends by itself, as its organiser may never come back."""
    due = tournament.next_round_at
    return due + LONGEST_EVENING_PAUSE if due and tournament.is_evening else None


def _schedule(tournament: Tournament) -> None:
    """Sets `next_round_at`, and `due_at` unless the change has chosen it."""
    last = None if tournament._state.adding else tournament.rounds.last()
    gap = timedelta(seconds=tournament.gap_seconds)
    all_made = last is not None and last.number >= tournament.last_round
    if tournament.is_over or all_made:
        tournament.next_round_at = None
    elif last and tournament.next_round_at is None:
        since = last.ended_at if tournament.is_evening else last.started_at
        tournament.next_round_at = since and max(since + gap, timezone.now())

    if tournament.is_over:
        due_at = None
    elif last and not last.ended_at and tournament.round_seconds:
        due_at = last.started_at + timedelta(seconds=tournament.round_seconds)
    elif all_made:
        due_at = None if tournament.rounds.filter(ended_at=None).exists() else timezone.now()
    elif tournament.status == Status.PLANNED:
        due_at = tournament.next_round_at or tournament.created_at + KEPT_UNSTARTED
    elif tournament.paused:
        due_at = abandoned_at(tournament)
    else:
        due_at = dealing_starts_at(tournament)
    tournament.due_at = tournament.due_at or due_at


def _announce(tournament: Tournament, *, lobby: bool) -> None:
    news: broadcast.News = {"tournament": tournament.pk, "lobby": lobby}
    transaction.on_commit(lambda: broadcast.announce(news))
