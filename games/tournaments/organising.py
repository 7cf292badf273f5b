"""What an organiser can ask for. Staff can do the same to any tournament."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from operator import attrgetter

from django.db import transaction
from django.utils import timezone

from accounts.models import Member
from games.access.staff import check_staff
from games.engine.change import Change
from games.engine.saving import change_table
from games.engine.settling import settle
from games.models import Entrant, Seat, Tournament, Visibility
from games.models import Status as MatchStatus
from games.models.tournaments import CHECK_IN_OPENS
from games.refusals import Refusal
from games.rules.notation import LEAVE
from games.tournaments import invitations, lifecycle, notices, series
from games.tournaments.entering import check_not_over, take_out
from games.tournaments.overview import Overview
from games.tournaments.plan import MOST_ROUNDS, Plan, checked_plan
from games.tournaments.rounds import FEWEST_PLAYERS, make_round

Status, State = Tournament.Status, Entrant.State

MOST_GOING = 20
AFTER_A_PAUSE = timedelta(seconds=10)
SAME_REQUEST_WITHIN = timedelta(minutes=1)


@transaction.atomic
def create(organiser: Member, plan: Plan, previous: Tournament | None = None) -> Tournament:
    """Creates a tournament. If `previous` already has a successor, that is returned instead."""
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
    tournament = lifecycle.found(organiser, plan, previous=previous)
    earlier = previous.series if previous else None
    if plan.weekly:
        series.begin(tournament, earlier if earlier and not earlier.is_going else None)
    if previous:
        # Those who had yet to answer when it was called off are asked again too.
        called_off = previous.status == Status.CANCELLED
        field = previous.entrants.filter(state__in=[State.ENTERED, *[State.INVITED] * called_off])
        invitations.ask(tournament, field.values_list("member", flat=True))
        for member_id in tournament.entrants.values_list("member", flat=True):
            series.add_regular(tournament, member_id)
    return tournament


def replan(tournament_id: str, by: Member, plan: Plan, *, every_week: bool = False) -> Tournament:
    """Changes a planned tournament, and with `every_week` its series from this week on."""
    with run_by(tournament_id, by) as tournament:
        _check_planned(tournament)
        before = Plan.of(tournament)
        plan = checked_plan(plan, before)
        _change_plan(tournament, plan, by)
        if plan.weekly and not before.weekly:
            series.begin(tournament, tournament.series)
        elif before.weekly and not plan.weekly:
            series.stop(tournament)
        elif plan.weekly and every_week:
            series.change(tournament, before, partial(_change_plan, by=by))
        elif series.is_put_off(tournament):
            series.go_on(tournament)
    return tournament


def _change_plan(tournament: Tournament, plan: Plan, by: Member) -> None:
    before = Plan.of(tournament)
    _forget_early_check_ins(tournament)
    shown = attrgetter("name", "starts_at", "games", "visibility")
    if shown(plan) != shown(before):
        notices.withdraw_post(tournament)
    tournament.was_listed |= before.visibility != Visibility.PRIVATE
    vars(tournament).update(plan.columns(), next_round_at=plan.starts_at)
    notices.post_planned(tournament)
    if tournament.rated:
        # Nobody's rating is put at stake on another's word.
        for entrant in tournament.entrants.filter(state=State.ENTERED).exclude(invited_at=None):
            take_out(tournament, entrant.member_id, State.INVITED)
    if not tournament.is_open_to_guests:
        guests = tournament.entrants.filter(member__is_guest=True)
        if guests.filter(state=State.ENTERED).exists():
            raise Refusal("guests_entered")
        for entrant in guests.filter(state=State.INVITED):
            invitations.withdraw(entrant)
    if plan.starts_at == before.starts_at:
        return
    if not tournament.check_in_is_open(timezone.now()):
        tournament.entrants.update(checked_in_at=None)
    days = {
        at and at.astimezone(tournament.zone).date() for at in (before.starts_at, plan.starts_at)
    }
    if len(days) > 1:
        invitations.ask_again(tournament)
    for entrant in tournament.entrants.filter(state__in=[State.ENTERED, State.INVITED]):
        notices.follow_move(tournament, entrant, tell_them=entrant.member_id != by.pk)


def _forget_early_check_ins(tournament: Tournament) -> None:
    """Those that have lapsed would count again once the evening has a time."""
    if tournament.starts_at is None:
        lapsed = tournament.entrants.filter(checked_in_at__lte=timezone.now() - CHECK_IN_OPENS)
        lapsed.update(checked_in_at=None)


def start(tournament_id: str, by: Member) -> Tournament:
    with run_by(tournament_id, by) as tournament:
        _check_planned(tournament)
        _forget_early_check_ins(tournament)
        players = len(Overview(tournament).present)
        tournament.next_round_at = timezone.now()
        if players > lifecycle.SEATED_AT_ONCE:
            tournament.status, tournament.starts_at = Status.RUNNING, tournament.next_round_at
            series.go_on(tournament)
        elif not make_round(tournament):
            raise Refusal("too_few_players", least=FEWEST_PLAYERS)
    return tournament


def skip_break(tournament_id: str, by: Member, number: int | None = None) -> Tournament:
    """Makes round `number` due now, unless it has begun.

    Without a number it is the next round, and a second request soon after counts as the same.
    """
    with run_by(tournament_id, by) as tournament:
        now, made, last_asked = timezone.now(), tournament.rounds.count(), tournament.hurried_at
        if number is None and last_asked and abs(now - last_asked) < SAME_REQUEST_WITHIN:
            return tournament
        if number is not None and number <= made:
            return tournament
        waiting = tournament.status == Status.RUNNING and tournament.next_round_at
        if not waiting or number not in (None, made + 1) or lifecycle.final_waits(tournament):
            raise Refusal("round_not_next")
        tournament.next_round_at, tournament.hurried_at, tournament.paused = now, now, False
    return tournament


def pause(tournament_id: str, by: Member) -> Tournament:
    """No round starts until it is resumed. Matches that have begun go on."""
    with run_by(tournament_id, by) as tournament:
        tournament.paused = tournament.status == Status.RUNNING
    return tournament


def resume(tournament_id: str, by: Member) -> Tournament:
    with run_by(tournament_id, by) as tournament:
        if tournament.paused and tournament.next_round_at:
            tournament.next_round_at = max(tournament.next_round_at, timezone.now() + AFTER_A_PAUSE)
        tournament.paused = False
    return tournament


def add_round(tournament_id: str, by: Member, seen: int | None = None) -> Tournament:
    """Does nothing unless it has as many rounds as the organiser has `seen`, with its final."""
    with run_by(tournament_id, by) as tournament:
        if seen not in (None, tournament.last_round):
            return tournament
        if not can_add_round(tournament, tournament.rounds.count()):
            raise Refusal("rounds_fixed")
        tournament.round_count += 1
    return tournament


def drop_round(tournament_id: str, by: Member, seen: int | None = None) -> Tournament:
    """Drops the last ordinary round that has not begun, or else the final. `seen` is as above."""
    with run_by(tournament_id, by) as tournament:
        if seen not in (None, tournament.last_round):
            return tournament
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
    with run_by(tournament_id, by) as tournament:
        series.stop(tournament)
    return tournament


def remove(tournament_id: str, by: Member, member_id: int) -> Tournament:
    """Removes an entrant, who leaves their running matches in it and cannot enter again."""
    with run_by(tournament_id, by) as tournament:
        take_out(tournament, member_id, State.REMOVED)
        series.drop_regular(tournament, member_id, by_choice=False)
    seats = Seat.objects.filter(
        member=member_id, ended_at=None, match__fixture__round__tournament=tournament
    )
    for match_id in seats.values_list("match", flat=True):
        change_table(match_id, partial(_remove_from_match, member_id))
    return tournament


def end(tournament_id: str, by: Member) -> Tournament:
    """Ends the tournament. Cancelling one week of a weekly evening does not stop later weeks."""
    with run_by(tournament_id, by) as tournament:
        expecting = notices.expecting(tournament) if tournament.status == Status.PLANNED else []
        lifecycle.end(tournament)
        for member_id in expecting:
            notices.tell(tournament, member_id, notices.TournamentNotice.CHANGED, cancelled=True)
        series.go_on(tournament)
    return tournament


@contextmanager
def run_by(tournament_id: str, member: Member) -> Iterator[Tournament]:
    with lifecycle.changing(tournament_id) as tournament:
        _check_runs(tournament, member)
        check_not_over(tournament)
        yield tournament


def _check_runs(tournament: Tournament, member: Member) -> None:
    if member.pk != tournament.organiser_id:
        check_staff(member, otherwise="not_organiser")


def _check_planned(tournament: Tournament) -> None:
    if tournament.status != Status.PLANNED:
        raise Refusal("tournament_started")


def _remove_from_match(member_id: int, change: Change) -> None:
    table = change.table
    seat = table.seated(member_id)
    if table.status == MatchStatus.PLAYING and seat in table.rules.in_play(table.state):
        table.seats[seat].state.queued = None
        table.seats[seat].state.left = "removed"
        change.move(seat, LEAVE)
        settle(change)
