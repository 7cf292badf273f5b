"""Records that a member has looked at a table, and withdraws the notices about what they saw."""

from django.db import transaction
from django.db.models.functions import Greatest

from accounts.notices import outbox
from games.engine.notices.queueing import topic_of
from games.engine.notices.words import TableNotice
from games.engine.time.timing import Timing
from games.models import Match, Seat, Status


def note_looked(match_id: str, member_id: int, revision: int, *, chat: bool = False) -> None:
    with transaction.atomic():
        # Under the lock, no new turn can queue its notice between the check and the withdrawal.
        locked = Match.objects.select_for_update(no_key=True)
        match = locked.only("revision", "timing", "status").get(pk=match_id)
        seat = Seat.objects.filter(match=match, member_id=member_id).only("number", "seen").first()
        if seat is None:
            return
        revision = min(revision, match.revision)
        marks = ["seen", "chat_seen"] if chat else ["seen"]
        Seat.objects.filter(pk=seat.pk).update(**{m: Greatest(m, revision) for m in marks})
        kinds = [TableNotice.INVITATION_ANSWERED]
        if revision == match.revision and match.status != Status.OPEN:
            kinds += [TableNotice.MATCH_STARTED, TableNotice.MATCH_OVER, TableNotice.CANCEL_OFFERED]
        clock = Timing.load(match.timing).clock_of(seat.number)
        if clock and clock.revision <= revision:
            kinds += [TableNotice.YOUR_TURN, TableNotice.NUDGED]
        outbox.withdraw(member_id, topic_of(match_id), kinds)
    outbox.note_visit(member_id)
