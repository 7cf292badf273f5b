"""How a match ends: finished with places, or cancelled with none."""

from django.db.models import Count, Q
from django.dispatch import Signal

from games.engine.change import Change
from games.engine.notices import channel_posts, queueing
from games.engine.notices.words import TableNotice
from games.engine.time.timing import Timing, as_datetime
from games.models import Invitation, Match, Move, Seat, Status

_OUTDATED_BY_THE_END = [
    TableNotice.MATCH_STARTED,
    TableNotice.YOUR_TURN,
    TableNotice.REMINDER,
    TableNotice.NUDGED,
    TableNotice.CANCEL_OFFERED,
    TableNotice.MATCH_WAITS,
]

match_ended = Signal()
"""Sent with `table=`, finished or cancelled, in the transaction that ends it, after its places are
stored. The match's row is locked, so a receiver must not lock a member or another match.
"""


def finish(change: Change) -> None:
    table = change.table
    _end(change, Status.FINISHED)
    seats = Seat.objects.filter(match_id=table.id)
    for number, place in enumerate(table.state.places):
        change.write(seats.filter(number=number).update, place=place)
    if any(seat.state.had_stand_in for seat in table.seats):
        change.write(_mark_stood_in, table.id)
    change.write(match_ended.send, sender=Match, table=table)


def _mark_stood_in(match_id: str) -> None:
    by_seat = Move.objects.filter(match=match_id).order_by().values("seat")
    mostly = by_seat.alias(
        lead=Count("pk", filter=Q(stand_in=True)) - Count("pk", filter=Q(stand_in=False))
    ).filter(lead__gt=0)
    Seat.objects.filter(match=match_id, number__in=mostly).update(stood_in=True)


def cancel(change: Change, reason: str) -> None:
    if change.table.status == Status.OPEN:
        close_invitations(change)
    change.happen("cancelled", reason=reason)
    _end(change, Status.CANCELLED)
    change.write(match_ended.send, sender=Match, table=change.table)


def close_invitations(change: Change) -> None:
    """Withdraws the members' invitations, and the open one in the club's channel."""
    change.write(channel_posts.withdraw, change.table)
    unanswered = Invitation.objects.filter(match_id=change.table.id, accepted=None)
    for member_id in unanswered.values_list("member_id", flat=True):
        queueing.withdraw(change, member_id, [TableNotice.INVITED])
    # The invitations are not deleted, because they count towards their sender's limit.
    change.write(unanswered.update, accepted=False)


def _end(change: Change, status: Status) -> None:
    table = change.table
    played_slowly = table.status == Status.PLAYING and table.by_correspondence
    table.status, table.timing = status, Timing()
    ended_at = as_datetime(change.now)
    change.set(ended_at=ended_at)
    change.write(Seat.objects.filter(match_id=table.id).update, ended_at=ended_at)
    for seat in table.seats:
        seat.state.queued = None
    for number, member_id in table.members.items():
        queueing.withdraw(change, member_id, _OUTDATED_BY_THE_END)
        # It would warn of a turn that never comes. Only the news of a forfeit still holds.
        if played_slowly and table.seats[number].state.left != "forfeited":
            queueing.withdraw(change, member_id, [TableNotice.TURN_MISSED])
        if played_slowly:
            place = table.state.places[number] if status == Status.FINISHED else None
            # A member who is at the table sees the match end, and needs no notice.
            send_at = change.now + queueing.WAIT_TO_BE_SEEN
            queueing.tell(
                change,
                member_id,
                TableNotice.MATCH_OVER,
                send_at=send_at,
                place=place,
                seats=table.size,
            )
