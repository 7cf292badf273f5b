"""Celery tasks that advance clocks, bots and reviews. Each is idempotent, and may be lost."""

import os
import socket
import time

from celery import shared_task
from celery.worker import state as worker_state
from django.utils import timezone

from accounts.single_flight import single_flight
from accounts.tasks import start_sending
from games.agenda import UNTIL_NEXT_SWEEP, read_agenda
from games.deals import daily, duels, reminders
from games.engine.time import bot_turns, deadlines
from games.engine.time.clock_steps import follow_step_back
from games.engine.time.outages import beat
from games.history.reviews import working
from games.tables import unplayed_tables, unseen_guests
from games.tournaments import draw, rounds

# The web process pulses as a hold ends, so its pulse is a few milliseconds behind the task.
PULSE_PAUSES = (0.01, 0.02, 0.04, 0.08, 0.15)


@shared_task
def sweep() -> None:
    beat("sweep_at")
    agenda = read_agenda()
    if agenda.matches and deadlines.due_for_bots().exists():
        play_bots.apply_async(expires=3)
    if agenda.reviews:
        work_on_reviews.apply_async(expires=3)
    if agenda.tournaments:
        _prompt_tournaments()
    start_sending(agenda.channels)
    if agenda.step_back:
        with single_flight("step back") as ours:
            if ours:
                follow_step_back()
    if agenda.matches:
        _advance_matches()


def _prompt_tournaments() -> None:
    """What falls due before the next sweep gets a task for its exact moment."""
    for tournament_id, due_at in rounds.due_by(timezone.now() + UNTIL_NEXT_SWEEP):
        advance_tournament.apply_async((tournament_id,), eta=due_at or timezone.now(), expires=4)


def _advance_matches() -> None:
    # A backlog takes one slot of each worker, and leaves the others for live tables.
    with single_flight(f"sweep in {_this_worker()}") as more:
        while more and worker_state.should_stop is None:
            more = deadlines.sweep()


@shared_task
def advance(match_id: str) -> None:
    """Runs the match's hold, count or bot move at the moment when it is due."""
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
    """A tournament runs one task at a time, so that a large round cannot fill the worker."""
    with single_flight(f"tournament {tournament_id}") as ours:
        if ours:
            rounds.advance(tournament_id)


@shared_task
def draw_later_rounds(tournament_id: str) -> None:
    """All leagues share one slot, so that the others stay free for live tables."""
    with single_flight("league draws") as ours:
        if ours:
            draw.draw_later_rounds(tournament_id)
    if not ours:
        draw_later_rounds.apply_async((tournament_id,), countdown=2)


@shared_task
def tend_shared_deals() -> None:
    duels.end_duels()
    daily.prepare_tomorrow()
    daily.announce_yesterday()
    reminders.queue_todays()


@shared_task
def play_bots() -> None:
    """Bots think in one slot of each worker, so that clocks never queue behind them."""
    with single_flight(f"bots in {_this_worker()}") as ours:
        more = ours and bot_turns.play_bots()
    if more:
        play_bots.apply_async(expires=3)


@shared_task
def work_on_reviews() -> None:
    """Reviews use one slot in the whole club, and yield it to queued tasks after each slice."""
    with single_flight("reviews") as ours:
        more = ours and working.work()
    if more:
        work_on_reviews.apply_async(expires=3)


@shared_task
def delete_unseen_guests() -> None:
    unseen_guests.delete_unseen_guests()


@shared_task
def delete_unplayed_tables() -> None:
    unplayed_tables.delete_unplayed_tables()


def _this_worker() -> str:
    return f"{socket.gethostname()} {os.getpid()}"
