"""The one way in which a tournament changes, and how one begins and ends.

Lock a series first, then a tournament, then members, then matches.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from accounts.club import club_settings
from accounts.models import Member
from games.engine import broadcast
from games.models import Entrant, Fixture, Series, Tournament
from games.tournaments import notices, stuck
from games.tournaments.notices import TournamentNotice
from games.tournaments.overview import Overview
from games.tournaments.plan import Plan

Status, State = Tournament.Status, Entrant.State

# One that has no starting time is cancelled after this long.
KEPT_UNSTARTED = timedelta(days=30)
LONGEST_EVENING_PAUSE = timedelta(days=1)
# For each player: ample time to seat them and serve their table's page, and then to show the cards.
SEATING_TIME = timedelta(milliseconds=120)
SHOWING_TIME = timedelta(milliseconds=20)
# A larger field is dealt ahead, and only by the worker, so that it holds up no web process.
SEATED_AT_ONCE = 32
# Its round begins late if less than this share of that time is left, as in a first round.
LEAST_SHARE = 0.8


@contextmanager
def changing(tournament_id: str) -> Iterator[Tournament]:
    """Locks the tournament for a change. Afterwards it reschedules, saves and broadcasts it."""
    with transaction.atomic():
        # A change to one week may change the others, so all of them go by their series' lock.
        list(Series.objects.select_for_update(no_key=True, of=["self"]).filter(weeks=tournament_id))
        tournament = Tournament.objects.select_for_update(no_key=True).get(pk=tournament_id)
        before = tournament.status
        tournament.revision += 1
        tournament.due_at = None
        yield tournament
        _schedule(tournament)
        tournament.save()
        _announce(tournament, lobby=before != tournament.status or before == Status.PLANNED)


def found(organiser: Member, plan: Plan, **columns: object) -> Tournament:
    """Creates a tournament from a checked plan. `columns` are further fields of Tournament."""
    zone = organiser.time_zone if organiser.time_zone_known else club_settings().time_zone
    tournament = Tournament(organiser=organiser, **{"time_zone": zone, **plan.columns(), **columns})
    tournament.next_round_at = plan.starts_at
    _schedule(tournament)
    tournament.save(force_insert=True)
    notices.post_planned(tournament)
    _announce(tournament, lobby=True)
    return tournament


def end(tournament: Tournament) -> None:
    """Ends the tournament, or cancels it if it has no result. Running matches go on, unscored."""
    now = timezone.now()
    Fixture.objects.filter(round__tournament=tournament, match__ended_at=None).update(counts=False)
    tournament.rounds.filter(ended_at=None).update(ended_at=now)
    overview = Overview(tournament)
    lines = overview.placed
    was_planned = tournament.status == Status.PLANNED
    tournament.status = Status.FINISHED if lines else Status.CANCELLED
    tournament.ended_at, tournament.paused = now, False
    stuck.note_success(tournament)
    for member_id in overview.entrants:
        notices.withdraw(
            tournament,
            member_id,
            TournamentNotice.INVITED,
            TournamentNotice.REMINDER,
            TournamentNotice.CHANGED,
        )
    if not lines:
        notices.withdraw_post(tournament)
        for entrant in overview.entered if was_planned or not tournament.is_evening else ():
            notices.tell(tournament, entrant.member_id, TournamentNotice.CHANGED, cancelled=True)
        return
    for line in lines:
        entrant = overview.entrants[line.player]
        tournament.entrants.filter(pk=entrant.pk).update(place=line.place)
        if not tournament.is_evening and entrant.state == State.ENTERED:
            facts = {"place": line.place, "count": len(overview.standings)}
            notices.tell(tournament, line.player, TournamentNotice.DECIDED, **facts)  # type: ignore[arg-type]
    winners = [overview.member(line.player) for line in lines if line.place == 1]
    notices.post_winners(tournament, winners)


def dealing_starts_at(tournament: Tournament) -> datetime | None:
    """When to deal: for a large field before the break ends, so that its pages load in time."""
    due = tournament.next_round_at
    if due is None or not tournament.is_evening or tournament.status != Status.RUNNING:
        return due
    here = tournament.entrants.filter(state=State.ENTERED, checked_in_at__isnull=False)
    players = here.count()
    return due - players * SEATING_TIME if players > SEATED_AT_ONCE else due


def seating_times(
    tournament: Tournament, players: int, now: datetime
) -> tuple[datetime | None, datetime | None]:
    """For a round that is dealt now: when its cards are shown, if later, and its clocks start."""
    if not tournament.is_evening:
        return None, None
    to_load = players * SEATING_TIME * LEAST_SHARE if players > SEATED_AT_ONCE else timedelta()
    due = max(tournament.next_round_at or now, now + to_load)
    clocks_start = max(now + players * SEATING_TIME, due + players * SHOWING_TIME)
    return due if due > now else None, clocks_start


def abandoned_at(tournament: Tournament) -> datetime | None:
    """When a paused evening ends by itself, as its organiser may never come back."""
    due = tournament.next_round_at
    return due + LONGEST_EVENING_PAUSE if due and tournament.is_evening else None


def final_waits(tournament: Tournament) -> bool:
    """Whether a final is next, and an earlier round that decides who plays it is not over."""
    if not tournament.final or tournament.rounds.count() != tournament.round_count:
        return False
    return tournament.rounds.filter(ended_at=None).exists()


def _schedule(tournament: Tournament) -> None:
    """Sets `next_round_at`, and `due_at` unless the change has chosen it."""
    last = None if tournament._state.adding else tournament.rounds.last()
    all_made = last is not None and last.number >= tournament.last_round
    if tournament.is_over or all_made:
        tournament.next_round_at = None
    elif last and tournament.next_round_at is None:
        since = last.ended_at if tournament.is_evening else last.started_at
        tournament.next_round_at = since and max(tournament.gaps_after(since), timezone.now())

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
    elif final_waits(tournament):
        due_at = None
    else:
        due_at = dealing_starts_at(tournament)
    tournament.due_at = tournament.due_at or due_at
    if tournament.stuck_since:
        next_try = timezone.now() + stuck.REST
        tournament.due_at = min(tournament.due_at or next_try, next_try)


def _announce(tournament: Tournament, *, lobby: bool) -> None:
    news: broadcast.News = {"tournament": tournament.pk, "lobby": lobby}
    transaction.on_commit(lambda: broadcast.announce(news))
