"""How a match ends: finished with places, or cancelled with none."""

from django.dispatch import Signal

from games.engine import notices, open_tables
from games.engine.change import Change
from games.engine.notice_words import Kind
from games.engine.timing import Timing, as_datetime
from games.models import Invitation, Match, Seat, Status

_OUTDATED_BY_THE_END = [Kind.MATCH_STARTED, Kind.YOUR_TURN, Kind.REMINDER, Kind.CANCEL_OFFERED]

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
    change.write(match_ended.send, sender=Match, table=table)


def cancel(change: Change, reason: str) -> None:
    if change.table.status == Status.OPEN:
        close_invitations(change)
    change.happen("cancelled", reason=reason)
    _end(change, Status.CANCELLED)
    change.write(match_ended.send, sender=Match, table=change.table)


def close_invitations(change: Change) -> None:
    """Those to single members, and the one to everybody in the club's channel."""
    change.write(open_tables.withdraw, change.table)
    unanswered = Invitation.objects.filter(match_id=change.table.id, accepted=None)
    for member_id in unanswered.values_list("member_id", flat=True):
        notices.withdraw(change, member_id, [Kind.INVITED])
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
        notices.withdraw(change, member_id, _OUTDATED_BY_THE_END)
        if played_slowly:
            place = table.state.places[number] if status == Status.FINISHED else None
            # A member who is at the table sees the match end, and needs no notice.
            send_at = change.now + notices.WAIT_TO_BE_SEEN
            notices.tell(
                change, member_id, Kind.MATCH_OVER, send_at=send_at, place=place, seats=table.size
            )
