"""Celery tasks that advance clocks, bots and reviews. Each is safe to repeat or to lose."""

import os
import socket
import time
from datetime import timedelta

from celery import shared_task
from celery.worker import state as worker_state
from django.utils import timezone

from accounts.single_flight import single_flight
from games.actions import daily, duels, guests, reviewing
from games.engine import bot_turns, deadlines
from games.engine.clock_steps import follow_step_back
from games.engine.outages import beat
from games.tournaments import rounds

# The web side beats as a hold ends, so its pulse is a few milliseconds behind the task.
PULSE_PAUSES = (0.01, 0.02, 0.04, 0.08, 0.15)


@shared_task
def sweep() -> None:
    beat("sweep_at")
    if deadlines.due_for_bots().exists():
        play_bots.apply_async(expires=3)
    if reviewing.queued().exists():
        work_on_reviews.apply_async(expires=3)
    # What falls due before the next sweep gets a task for its exact moment.
    for tournament_id, due_at in rounds.due_by(timezone.now() + timedelta(seconds=1)):
        advance_tournament.apply_async((tournament_id,), eta=due_at or timezone.now(), expires=4)
    with single_flight("step back") as ours:
        if ours:
            follow_step_back()
    # A backlog takes one slot of each worker, and leaves the others for live tables.
    with single_flight(f"sweep in {_this_worker()}") as more:
        while more and worker_state.should_stop is None:
            more = deadlines.sweep()


@shared_task
def advance(match_id: str) -> None:
    """The hold, the count or the bot that this match is waiting for is due now."""
    left = deadlines.advance(match_id)
    for pause in PULSE_PAUSES:
        if left != "pulse":
            break
        time.sleep(pause)
        left = deadlines.advance(match_id)
    if left == "bot":
        play_bots()


@shared_task
def advance_tournament(tournament_id: str) -> None:
    """One at a time for each, so that a large round does not fill the worker with waiting tasks."""
    with single_flight(f"tournament {tournament_id}") as ours:
        if ours:
            rounds.advance(tournament_id)


@shared_task
def tend_shared_deals() -> None:
    duels.end_duels()
    daily.prepare_tomorrow()
    daily.announce_yesterday()


@shared_task
def play_bots() -> None:
    """Bots think in one slot of each worker, so that clocks never queue behind them."""
    with single_flight(f"bots in {_this_worker()}") as ours:
        more = ours and bot_turns.play_bots()
    if more:
        play_bots.apply_async(expires=3)


@shared_task
def work_on_reviews() -> None:
    """One slot in the whole club, given up after each slice to whatever is queued."""
    with single_flight("reviews") as ours:
        more = ours and reviewing.work()
    if more:
        work_on_reviews.apply_async(expires=3)


@shared_task
def delete_unseen_guests() -> None:
    guests.delete_unseen_guests()


def _this_worker() -> str:
    return f"{socket.gethostname()} {os.getpid()}"
