"""The worker's side of the clocks. Each task is harmless when repeated, and may be lost."""

from celery import shared_task

from accounts.single_flight import single_flight
from games.engine import deadlines
from games.engine.outages import beat


@shared_task
def sweep() -> None:
    beat("sweep_at")
    # A backlog takes one of the worker's slots, and leaves the others for live tables.
    with single_flight("sweep") as ours:
        more = ours and deadlines.sweep()
    if more:
        sweep.apply_async(expires=3)


@shared_task
def advance(match_id: str) -> None:
    deadlines.advance(match_id)
