"""What the staff may do to a match."""

from django.db import transaction

from games.engine.change import Change
from games.engine.ending import cancel
from games.engine.reading import read_table
from games.engine.saving import change_table
from games.models import Match, Status
from games.queries.payloads import match_payload
from games.refusals import Refusal


@transaction.atomic
def cancel_for_staff(match_id: str) -> None:
    """Also a match whose snapshot is past reading. Its moves and shuffles are kept."""

    def act(change: Change) -> None:
        if change.table.status not in (Status.OPEN, Status.PLAYING):
            raise Refusal("match_over")
        cancel(change, "staff")

    try:
        match_payload(read_table(match_id).table, None)
    except (AssertionError, AttributeError, LookupError, TypeError, ValueError):
        Match.objects.filter(pk=match_id).update(snapshot=None, timing={}, seat_states=[])
    change_table(match_id, act)
