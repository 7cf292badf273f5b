"""Stops and restarts all of a table's clocks and bots, for a player's pause."""

from games.engine.change import Change
from games.engine.time.timing import Timing


def start_pause(change: Change, seconds: float) -> None:
    timing = change.table.timing
    timing.paused_until = change.now + seconds
    _put_off(timing, seconds, change.now + seconds)


def end_pause(change: Change, by: int | None = None) -> None:
    """`by` is the seat that ends it, or None if the pause ran out."""
    lift_pause(change)
    change.happen("resumed", by=by)


def lift_pause(change: Change) -> None:
    """Restarts the clocks and bots."""
    timing = change.table.timing
    until = timing.paused_until or change.now
    timing.paused_until = None
    # After an outage the pause may be long over.
    _put_off(timing, min(0, change.now - until), min(change.now, until))


def _put_off(timing: Timing, seconds: float, resumes: float) -> None:
    timing.pause_used += seconds
    timing.resumes = max(resumes, timing.resumes + seconds)
    timing.bots = {seat: at + seconds for seat, at in timing.bots.items()}
    timing.kept = {seat: at + seconds for seat, at in timing.kept.items()}
    for clock in timing.clocks:
        clock.started, clock.due = clock.started + seconds, clock.due + seconds
        clock.resumes = resumes
