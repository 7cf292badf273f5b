"""Records that a member has looked at a table, and withdraws the notices about what they saw."""

from django.db import transaction
from django.db.models import QuerySet

from accounts.compiled import compiled_for_any
from accounts.notices import outbox
from accounts.prepared import prepared
from games.engine.notices.queueing import topic_of
from games.engine.notices.words import TableNotice
from games.engine.time.timing import Timing
from games.models import Match, Status

_MARK = """
    UPDATE games_seat SET seen = greatest(seen, %(seen)s), chat_seen = greatest(chat_seen, %(chat)s)
    WHERE match_id = %(match)s AND member_id = %(member)s RETURNING number
"""


def note_looked(match_id: str, member_id: int, revision: int, *, chat: bool = False) -> None:
    with transaction.atomic():
        # Under the lock, no new turn can queue its notice between the check and the withdrawal.
        if not (match := next(iter(_locked(match_id)), None)):
            return
        revision = min(revision, match.revision)
        marks = {"match": match_id, "member": member_id, "seen": revision, "chat": revision * chat}
        if not (seats := prepared(_MARK, marks)):
            return
        kinds = [TableNotice.INVITATION_ANSWERED]
        if revision == match.revision and match.status != Status.OPEN:
            kinds += [TableNotice.MATCH_STARTED, TableNotice.MATCH_OVER, TableNotice.CANCEL_OFFERED]
        clock = Timing.load(match.timing).clock_of(seats[0][0])
        if clock and clock.revision <= revision:
            kinds += [TableNotice.YOUR_TURN, TableNotice.NUDGED]
        outbox.withdraw(member_id, topic_of(match_id), kinds)
    outbox.note_visit(member_id)


@compiled_for_any
def _locked(match_id: str) -> QuerySet[Match]:
    locked = Match.objects.select_for_update(no_key=True)
    return locked.filter(pk=match_id).only("revision", "timing", "status")
