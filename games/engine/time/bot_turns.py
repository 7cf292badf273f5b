"""Plays the bots that are due. Hosts take turns, and each has a limited share of the processor."""

import time

from django.core.cache import caches
from django.db.models import CharField
from django.db.models.functions import Cast, Coalesce

from accounts.single_flight import single_flight
from games.engine.time import deadlines
from games.engine.time.outages import uptime

# After this long the worker's slot goes to any queued task, before the bots go on.
ROUND_SECONDS = 0.5
WINDOW_SECONDS = 2
# The processor time that the bots at one host's tables may use in each window.
SHARE_SECONDS = 0.5
# A match with no host has a share of its own.
_OWNER = Coalesce(Cast("host_id", CharField()), "id")


def play_bots() -> bool:
    """Plays due bots, skipping hosts who have used their share. Returns whether time ran out."""
    stop_at = time.monotonic() + ROUND_SECONDS
    spent: set[str] = set()
    while up := uptime():
        due = deadlines.due_for_bots().annotate(owner=_OWNER).exclude(owner__in=spent)
        firsts = due.order_by("owner", "due_at").distinct("owner")
        turns = sorted(firsts.values_list("due_at", "owner", "pk"))
        if not turns:
            break
        for _, owner, match_id in turns:
            if time.monotonic() > stop_at:
                return True
            # Another worker may have this host, and then this one takes the next.
            with single_flight(f"bots of {owner}") as ours:
                key = f"bots:{owner}:{time.time() // WINDOW_SECONDS:.0f}"
                if not ours or (used := caches["redis"].get(key, 0)) >= SHARE_SECONDS:
                    spent.add(owner)
                    continue
                began = time.thread_time()
                outcome = deadlines.advance_or_set_aside(match_id, up, with_bots=True)
                if outcome is deadlines.AdvanceResult.NOT_DUE:
                    spent.add(owner)
                caches["redis"].set(key, used + time.thread_time() - began, 2 * WINDOW_SECONDS)
    return False
