"""Moves stored times after the wall clock has stepped back, so that nothing waits for it."""

import logging
from datetime import timedelta
from functools import partial

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import F, Max

from accounts.models import ClubPost, Notice
from games.engine.change import Change
from games.engine.saving import change_table
from games.engine.time.clocks import add_time, give_back_outages
from games.engine.time.pauses import end_pause
from games.models import Match, Outage, Pulse, Round, Status, Tournament

logger = logging.getLogger(__name__)


def follow_step_back() -> None:
    """Shifts the stored times. Nothing expires until then. Only one process may run it at once."""
    seconds = Pulse.objects.values_list("stepped_back", flat=True).first()
    if not seconds:
        return
    step = timedelta(seconds=seconds)
    with transaction.atomic():
        _move_evenings_back(step)
        latest = Outage.objects.aggregate(end=Max("ended_at"))["end"]
        act = partial(_move_back, seconds, latest.timestamp() if latest else 0)
        going = Match.objects.filter(status__in=[Status.OPEN, Status.PLAYING]).order_by("pk")
        match_ids = list(going.select_for_update(no_key=True).values_list("pk", flat=True))
        for outbox in (Notice, ClubPost):
            outbox.objects.filter(state=Notice.State.WAITING).update(
                send_at=F("send_at") - step, next_try_at=F("next_try_at") - step
            )
        for match_id in match_ids:
            try:
                with transaction.atomic():
                    change_table(match_id, act)
            except (OperationalError, InterfaceError):
                raise
            except Exception as error:
                logger.error("Match %s keeps its old times: %s", match_id, type(error).__name__)
        Outage.objects.update(started_at=F("started_at") - step, ended_at=F("ended_at") - step)
        Pulse.objects.update(stepped_back=F("stepped_back") - seconds)


def _move_evenings_back(step: timedelta) -> None:
    """Shifts evenings' breaks and time limits. Dates that players were told stay as they are."""
    evenings = Tournament.objects.filter(kind="evening", status=Tournament.Status.RUNNING)
    evenings.update(due_at=F("due_at") - step, next_round_at=F("next_round_at") - step)
    Round.objects.filter(tournament__in=evenings).update(started_at=F("started_at") - step)


def _move_back(seconds: float, last_outage_end: float, change: Change) -> None:
    table, timing, now = change.table, change.table.timing, change.now
    give_back_outages(change, last_outage_end)
    change.touch()
    timing.forgiven = max(timing.forgiven, last_outage_end) - seconds
    if was_paused := bool(timing.paused_until):
        end_pause(change)
    timing.resumes = 0
    timing.anybody_starts = timing.anybody_starts and timing.anybody_starts - seconds
    timing.bots = {seat: min(at, now) for seat, at in timing.bots.items()}
    for seat in table.seats:
        seat.state.locked_until = 0
    if was_paused:  # Its clocks have just been set from the new time.
        return
    # A correspondence deadline keeps its date, as its players were told a day and an hour.
    if table.by_correspondence and seconds < table.turn_seconds / 2:
        return
    for clock in timing.clocks:
        clock.started = min(clock.started, max(clock.started - seconds, now - clock.seconds), now)
        clock.remind_at = clock.remind_at and clock.remind_at - seconds
        if clock.is_stopped(now):
            continue
        # A clock that the shift would expire may have been started since the step.
        due = clock.due - seconds if clock.due - seconds > now else now + clock.seconds
        add_time(change, clock, min(0, due - clock.due))
