"""Rate limits for each client. Each web process keeps its own count, to protect itself."""

from collections.abc import Hashable
from time import monotonic

from django.conf import settings

from games.refusals import Refusal

BURST_SECONDS = 4
MOST_REMEMBERED = 10_000
MOST_STRIKES = 200
STRIKES_FORGIVEN_A_SECOND = 5

# When each client's full allowance will be available again.
_whole_at: dict[Hashable, float] = {}


def check_pace(client: Hashable) -> None:
    """Counts one request or message. Raises Refusal past the limit."""
    now = monotonic()
    whole_at = max(now, _whole_at.get(client, now)) + 1 / settings.MESSAGES_PER_SECOND
    if whole_at > now + BURST_SECONDS:
        raise Refusal("too_fast")
    if len(_whole_at) > MOST_REMEMBERED:
        _whole_at.clear()
    _whole_at[client] = whole_at


class Strikes:
    """Counts the messages of one socket that had to be refused."""

    def __init__(self) -> None:
        self._forgiven_at = 0.0

    def is_one_too_many(self) -> bool:
        now = monotonic()
        self._forgiven_at = max(now, self._forgiven_at) + 1 / STRIKES_FORGIVEN_A_SECOND
        return self._forgiven_at > now + MOST_STRIKES / STRIKES_FORGIVEN_A_SECOND
