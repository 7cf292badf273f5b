"""What the staff may do to a match."""

import logging

from django.db import transaction

from games.engine.change import Change
from games.engine.ending import cancel
from games.engine.records import moments
from games.engine.saving import change_table
from games.models import Match, Status
from games.refusals import Refusal
from games.rules.contract import Refused
from games.rules.replay import WrongShuffle

logger = logging.getLogger(__name__)


@transaction.atomic
def cancel_for_staff(match_id: str) -> None:
    """Cancels a match, even one whose row is damaged. Its moves and shuffles are kept."""

    def act(change: Change) -> None:
        if change.table.status not in (Status.OPEN, Status.PLAYING):
            raise Refusal("match_over")
        cancel(change, "staff")

    if match := Match.objects.select_for_update().filter(pk=match_id, ended_at=None).first():
        _restore(match)
    change_table(match_id, act)


def _restore(match: Match) -> None:
    """Rebuilds the snapshot from the log. A cancelled match needs no clocks or standing orders."""
    match.timing, match.seat_states = {}, []
    if match.status == Status.PLAYING:
        try:
            for moment in moments(match):
                state = moment.state
        except (Refused, WrongShuffle) as error:
            logger.error("The log of match %s cannot be replayed: %r", match.pk, error)
        else:
            match.snapshot = match.rules.dump(state)
    match.save(update_fields=["snapshot", "timing", "seat_states"])
