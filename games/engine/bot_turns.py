"""Plays the bots that are due. Hosts take turns, and each has a limited share of the processor."""

import time

from django.core.cache import cache

from accounts.single_flight import single_flight
from games.engine import deadlines
from games.engine.outages import uptime

# Then the slot goes to whatever is queued, before the bots go on.
ROUND_SECONDS = 0.5
WINDOW_SECONDS = 2
# The processor time that the bots at one host's tables may use in each window.
SHARE_SECONDS = 0.5


def play_bots() -> bool:
    """Returns whether it ran out of time. The bots of a host who has had their share are left."""
    stop_at = time.monotonic() + ROUND_SECONDS
    spent: set[int] = set()
    while up := uptime():
        due = deadlines.due_for_bots().exclude(host_id__in=spent)
        firsts = due.order_by("host_id", "due_at").distinct("host_id")
        turns = sorted(firsts.values_list("due_at", "host_id", "pk"))
        if not turns:
            break
        for _, host_id, match_id in turns:
            if time.monotonic() > stop_at:
                return True
            # Another worker may have this host, and then this one takes the next.
            with single_flight(f"bots of {host_id}") as ours:
                key = f"bots:{host_id}:{time.time() // WINDOW_SECONDS:.0f}"
                if not ours or (used := cache.get(key, 0)) >= SHARE_SECONDS:
                    spent.add(host_id)
                    continue
                began = time.process_time()
                if not deadlines.advance_or_set_aside(match_id, up, with_bots=True):
                    spent.add(host_id)
                cache.set(key, used + time.process_time() - began, 2 * WINDOW_SECONDS)
    return False
