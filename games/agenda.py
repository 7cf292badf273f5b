"""What the sweep may have to do, read in one statement, so that an idle second costs little.

It only rules work out. Each kind of work still decides for itself what is due.
"""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from accounts.notices.channels.chat import ChatApp
from accounts.prepared import prepared

UNTIL_NEXT_SWEEP = timedelta(seconds=1)

_AGENDA = """
    SELECT
        EXISTS (SELECT FROM games_match
            WHERE pace IN ('live', 'correspondence') AND due_at <= %(next_sweep)s),
        EXISTS (SELECT FROM games_review WHERE queued_at IS NOT NULL),
        EXISTS (SELECT FROM games_tournament
            WHERE status = 'running' OR status = 'planned' AND due_at <= %(next_sweep)s),
        EXISTS (SELECT FROM games_pulse WHERE stepped_back <> 0),
        ARRAY (SELECT channel FROM accounts_notice
            WHERE state = 'waiting' AND next_try_at <= %(now)s
            UNION SELECT %(chat)s FROM accounts_clubpost
            WHERE state = 'waiting' AND next_try_at <= %(now)s)
"""


class Agenda(NamedTuple):
    matches: bool
    reviews: bool
    tournaments: bool
    step_back: bool
    channels: list[str]
    """Those with a notice to send."""


def read_agenda() -> Agenda:
    now = timezone.now()
    asked = {"now": now, "next_sweep": now + UNTIL_NEXT_SWEEP, "chat": ChatApp.name}
    return Agenda(*prepared(_AGENDA, asked)[0])
