"""Somebody who arrives during a night's match, and waits for the next.

The wish is kept only in Redis. If Redis loses it, the latecomer's page soon makes it again.
"""

from django.core.cache import caches
from django.utils import timezone

from games.models import Match
from games.tables.nights import LONGEST_BREAK, makes_a_night

# Longer than a match, as the latecomer's phone may lock.
WAITS_SECONDS = 3600


def may_be_followed(match: Match) -> bool:
    """Whether a match of the same night can yet follow this one."""
    is_recent = match.ended_at is None or timezone.now() - match.ended_at < LONGEST_BREAK
    return is_recent and makes_a_night(match, match.seats.exclude(member=None).count())


def note_waiting(match_id: str) -> None:
    caches["redis"].set(f"latecomer:{match_id}", True, WAITS_SECONDS)


def somebody_waits(match_id: str) -> bool:
    return bool(caches["redis"].get(f"latecomer:{match_id}"))
