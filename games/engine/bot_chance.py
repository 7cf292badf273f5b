"""Bots' chance follows from the match's seed, so that the same play meets the same answers."""

import hmac
from random import Random
from typing import Literal

from games.engine.table import Table
from games.rules.fair_shuffle import shuffle_key


def chance_of(table: Table, seat: int, purpose: Literal["move", "pause"]) -> Random:
    """It comes through a keyed hash, so a bot's behaviour tells nothing of the shuffles."""
    key = shuffle_key(table.seed, [each.entropy for each in table.seats])
    moment = f"bot:{seat}:{purpose}:{table.running_wait().kind}:{table.timing.plays}"
    return Random(hmac.digest(key, moment.encode(), "sha256"))
