"""What an organiser can ask for. Staff can do the same to any tournament."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.utils import timezone

from accounts.models import Member
from games.engine.change import Change
from games.engine.saving import change_table
from games.engine.settling import settle
from games.models import Entrant, Seat, Tournament
from games.models import Status as MatchStatus
from games.refusals import Refusal
from games.rules.notation import LEAVE
from games.tournaments import lifecycle, notices
from games.tournaments.entering import check_not_over, is_open_to_guests, take_out
from games.tournaments.overview import Overview
from games.tournaments.plan import MOST_ROUNDS, Plan, checked_plan
from games.tournaments.rounds import FEWEST_PLAYERS, make_round

Status, State = Tournament.Status, Entrant.State

MOST_GOING = 20
# A larger field is left to the worker, so that it holds up no web process.
SEATED_AT_ONCE = 32
AFTER_A_PAUSE = timedelta(seconds=10)


@transaction.atomic
def create(organiser: Member, plan: Plan, previous: Tournament | None = None) -> Tournament:
    """`previous` is the tournament that this one follows. If one follows it already, that is it."""
    plan = checked_plan(plan)
    if previous:
        _check_runs(previous, organiser)
        Tournament.objects.select_for_update(no_key=True).get(pk=previous.pk)
        if following := Tournament.objects.filter(previous=previous).first():
            return following
    organiser = Member.objects.lock(organiser.pk)[organiser.pk]
    if organiser.is_guest:
        raise Refusal("members_only")
    going = organiser.organised.filter(status__in=[Status.PLANNED, Status.RUNNING])
    if going.count() >= MOST_GOING:
        raise Refusal("too_many_tournaments", most=MOST_GOING)
    return lifecycle.found(organiser, plan, previous)


def replan(tournament_id: str, by: Member, plan: Plan) -> Tournament:
    plan = checked_plan(plan)
    with _run_by(tournament_id, by) as tournament:
        _check_planned(tournament)
        moved, renamed = plan.starts_at != tournament.starts_at, plan.name != tournament.name
        if moved or renamed or plan.visibility != tournament.visibility:
            notices.withdraw_post(tournament)
        vars(tournament).update(asdict(plan), next_round_at=plan.starts_at)
        notices.post_planned(tournament)
        if moved and not tournament.check_in_is_open(timezone.now()):
            tournament.entrants.update(checked_in_at=None)
        for entrant in Overview(tournament).entered:
            if entrant.member.is_guest and not is_open_to_guests(tournament):
                raise Refusal("guests_entered")
            if moved or renamed:
                notices.remind(tournament, entrant.member_id)
            if moved and entrant.member_id != by.pk:
                notices.withdraw(tournament, entrant.member_id, notices.Kind.CHANGED)
                notices.tell(tournament, entrant.member_id, notices.Kind.CHANGED)
    return tournament


def start(tournament_id: str, by: Member) -> Tournament:
    with _run_by(tournament_id, by) as tournament:
        _check_planned(tournament)
        players = len(Overview(tournament).present)
        tournament.next_round_at = timezone.now()
        if players > SEATED_AT_ONCE:
            lifecycle.repeat(tournament, tournament.starts_at)
            tournament.status, tournament.starts_at = Status.RUNNING, tournament.next_round_at
        elif not make_round(tournament):
            raise Refusal("too_few_players", least=FEWEST_PLAYERS)
    return tournament


def skip_break(tournament_id: str, by: Member) -> Tournament:
    with _run_by(tournament_id, by) as tournament:
        if tournament.status == Status.RUNNING and tournament.next_round_at:
            tournament.next_round_at, tournament.paused = timezone.now(), False
    return tournament


def pause(tournament_id: str, by: Member) -> Tournament:
    """No round starts until it is resumed. Matches that have begun go on."""
    with _run_by(tournament_id, by) as tournament:
        tournament.paused = tournament.status == Status.RUNNING
    return tournament


def resume(tournament_id: str, by: Member) -> Tournament:
    with _run_by(tournament_id, by) as tournament:
        if tournament.paused and tournament.next_round_at:
            tournament.next_round_at = max(tournament.next_round_at, timezone.now() + AFTER_A_PAUSE)
        tournament.paused = False
    return tournament


def add_round(tournament_id: str, by: Member) -> Tournament:
    with _run_by(tournament_id, by) as tournament:
        if not can_add_round(tournament, tournament.rounds.count()):
            raise Refusal("rounds_fixed")
        tournament.round_count += 1
    return tournament


def drop_round(tournament_id: str, by: Member) -> Tournament:
    """Drops the last ordinary round that has not begun, or else the final."""
    with _run_by(tournament_id, by) as tournament:
        made = tournament.rounds.count()
        if not can_drop_round(tournament, made):
            raise Refusal("rounds_fixed")
        if tournament.round_count > max(made, 1):
            tournament.round_count -= 1
        else:
            tournament.final = False
    return tournament


def can_add_round(tournament: Tournament, made: int) -> bool:
    return made <= tournament.round_count < MOST_ROUNDS


def can_drop_round(tournament: Tournament, made: int) -> bool:
    return tournament.last_round > max(made, 1)


def stop_repeating(tournament_id: str, by: Member) -> Tournament:
    with _run_by(tournament_id, by) as tournament:
        tournament.weekly = False
    return tournament


def remove(tournament_id: str, by: Member, member_id: int) -> Tournament:
    """They resign the matches that they are playing in it, and cannot come back."""
    with _run_by(tournament_id, by) as tournament:
        take_out(tournament, member_id, State.REMOVED)
    seats = Seat.objects.filter(
        member=member_id, ended_at=None, match__fixture__round__tournament=tournament
    )
    for match_id in seats.values_list("match", flat=True):
        change_table(match_id, partial(_resign, member_id))
    return tournament


def end(tournament_id: str, by: Member) -> Tournament:
    """Cancelling one week of a weekly evening leaves the weeks after it."""
    with _run_by(tournament_id, by) as tournament:
        lifecycle.end(tournament)
        lifecycle.repeat(tournament, tournament.starts_at)
    return tournament


@contextmanager
def _run_by(tournament_id: str, member: Member) -> Iterator[Tournament]:
    with lifecycle.changing(tournament_id) as tournament:
        _check_runs(tournament, member)
        check_not_over(tournament)
        yield tournament


def _check_runs(tournament: Tournament, member: Member) -> None:
    if not tournament.is_run_by(member):
        raise Refusal("not_organiser")


def _check_planned(tournament: Tournament) -> None:
    if tournament.status != Status.PLANNED:
        raise Refusal("tournament_started")


def _resign(member_id: int, change: Change) -> None:
    table = change.table
    seat = table.seated(member_id)
    if table.status == MatchStatus.PLAYING and seat in table.rules.in_play(table.state):
        table.seats[seat].state.queued = None
        table.seats[seat].state.left = "resigned"
        change.move(seat, LEAVE)
        settle(change)
