"""Bots' randomness is derived from the match's seed, so the same moves get the same replies."""

import hmac
from random import Random
from typing import Literal

from games.engine.table import Table
from games.rules.fair_shuffle import shuffle_key


def chance_of(table: Table, seat: int, purpose: Literal["move", "pause"]) -> Random:
    """A generator seeded by an HMAC, so that a bot's behaviour reveals nothing of the shuffles."""
    key = shuffle_key(table.seed, [each.entropy for each in table.seats])
    moment = f"bot:{seat}:{purpose}:{table.running_wait().kind}:{table.timing.plays}"
    return Random(hmac.digest(key, moment.encode(), "sha256"))
