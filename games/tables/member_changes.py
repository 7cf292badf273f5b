"""Updates a member's tables when they go away, are renamed, suspended or deleted, or block."""

from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Member
from games.engine import starting
from games.engine.change import Change
from games.engine.reading import running_seats
from games.engine.saving import Act, change_after_commit, change_table
from games.engine.settling import settle
from games.engine.time.clocks import follow_away_time
from games.engine.time.outages import time_lost
from games.engine.time.timing import Clock
from games.models import Invitation, Match, Move, Pace, RememberedOrders, Seat, Status
from games.results.recording import lock_all_results
from games.rules.notation import LEAVE

# Players stay at a table for a while after its match, to chat or for a rematch.
LINGERING = timedelta(hours=1)


def follow_away_change(member: Member) -> None:
    seats = running_seats(member.pk).filter(match__pace=Pace.CORRESPONDENCE)
    _change_together(_match_ids(seats), partial(_follow_away_change, member.pk))


def refresh_tables(member: Member) -> None:
    """Gives the member's tables a new revision, as sockets cache a table by its revision."""
    lately = Q(ended_at=None) | Q(ended_at__gt=timezone.now() - LINGERING)
    change_after_commit(_match_ids(Seat.objects.filter(lately, member=member)), Change.touch)


@transaction.atomic
def leave_everything(member: Member, *, suspended: bool = False) -> None:
    refresh_tables(member)
    unanswered = Invitation.objects.filter(member=member, accepted=None)
    # The tables that invited them are locked too, as one that starts closes its invitations.
    match_ids = [*_match_ids(running_seats(member.pk)), *_match_ids(unanswered)]
    _change_together(match_ids, partial(_leave, member.pk, suspended))
    unanswered.delete()


def erase_from_tables(member: Member) -> None:
    leave_everything(member)
    Match.objects.filter(seats__member=member, host=member).exclude(call_url="").update(call_url="")
    member.reviews.all().delete()
    member.last_setups.all().delete()
    member.house_rules.all().delete()
    member.help_received.all().delete()
    member.help_given.all().delete()
    RememberedOrders.objects.filter(member=member).delete()


def keep_apart(blocker_id: int, blocked_id: int) -> None:
    """Unseats the blocker from each open table that the two share.

    If the blocker is the table's host, the blocked member is unseated instead.
    """
    shared = running_seats(blocker_id).filter(
        match__status=Status.OPEN, match__seats__member=blocked_id
    )
    for match_id in sorted(_match_ids(shared)):
        change_table(match_id, partial(_keep_apart, blocker_id, blocked_id))


def _match_ids(rows: QuerySet[Seat] | QuerySet[Invitation]) -> list[str]:
    return list(rows.values_list("match_id", flat=True))


@transaction.atomic
def _change_together(match_ids: list[str], act: Act) -> None:
    """Applies `act` to several matches in one transaction.

    Any of them may finish. Matches are locked before results, in the same order as when a single
    match finishes, to avoid a deadlock.
    """
    matches = Match.objects.filter(pk__in=match_ids).order_by("pk")
    match_ids = list(matches.select_for_update(no_key=True).values_list("pk", flat=True))
    if len(match_ids) > 1:
        lock_all_results()
    for match_id in match_ids:
        change_table(match_id, act)


def _keep_apart(blocker_id: int, blocked_id: int, change: Change) -> None:
    table = change.table
    if table.status == Status.OPEN and {blocker_id, blocked_id} <= set(table.members.values()):
        leaver = blocked_id if table.host_id == blocker_id else blocker_id
        starting.unseat(change, table.seated(leaver))


def _follow_away_change(member_id: int, change: Change) -> None:
    table = change.table
    seat, wait = table.seat_of(member_id), table.wait
    # Saved even if no clock runs, so that a concurrent move that starts one rereads the member.
    change.touch()
    if seat is None or wait is None or not table.by_correspondence:
        return
    away = table.seats[seat].is_away(change.now)
    if away:
        change.happen("away", seat=seat, until=int((table.seats[seat].away_until or 0) * 1000))
    else:
        change.happen("back", seat=seat)
    clock = table.timing.clock_of(seat)
    if clock is None:
        return
    if away and wait.kind == "hold" and _another_is_asked(change, clock):
        change.move(seat, change.table.rules.waive_move, ordered=True)
        settle(change)
    else:
        # Time lost to outages is added now, as it cannot be added to a stopped clock.
        clock.due += time_lost(clock.running_since, change.now, table.timing.forgiven)
        follow_away_time(change, seat, clock)


def _another_is_asked(change: Change, clock: Clock) -> bool:
    """Whether the hold waits for another member, or one who is not away has answered it."""
    table = change.table
    present = [seat for seat in table.own_players if not table.seats[seat].is_away(change.now)]
    answers = Move.objects.filter(match_id=table.id, revision__gt=clock.revision, seat__in=present)
    return len(table.timing.clocks) > 1 or answers.exclude(move=LEAVE).exists()


def _leave(member_id: int, suspended: bool, change: Change) -> None:
    table = change.table
    seat = table.seat_of(member_id)
    if seat is None:
        return
    change.touch()  # Saved even if the seat is already out, as its name may have been erased.
    if table.status == Status.OPEN:
        starting.unseat(change, seat)
    elif table.status == Status.PLAYING and seat in table.rules.in_play(table.state):
        table.seats[seat].state.queued = None
        table.seats[seat].state.left = "suspended" if suspended else "resigned"
        if suspended:
            change.happen("suspended", seat=seat)
        change.move(seat, LEAVE)
        settle(change)
