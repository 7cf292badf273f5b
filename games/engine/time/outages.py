"""Detects outages, in which moves could not be made, so that clocks get that time back."""

import logging
import time
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from django.core.cache import caches
from django.db import transaction
from django.db.models import F, Min, QuerySet, Subquery
from django.utils import timezone

from accounts.prepared import prepared
from games.engine.time import storage, web_pulses
from games.engine.time.timing import Timing, as_datetime
from games.models import Match, Outage, Pulse

Side = Literal["web_at", "sweep_at"]
SIDES: tuple[Side, ...] = ("web_at", "sweep_at")

PULSE_SECONDS = 1.0
QUICKEST_PULSE = 0.1
LONGEST_GAP = timedelta(seconds=2)
# While no clock is near its end, pulses go to Redis, and to PostgreSQL only this often. If Redis
# loses them, an outage counts from the stored one, and so is at most this much too long.
STORED_EVERY = timedelta(minutes=2)
KEPT_SECONDS = 3600
# After an outage this long, every table is updated, and pages may have closed their sockets.
LONG_OUTAGE = timedelta(seconds=10)
# After a shorter outage only tables due this soon are updated, and the rest when they fall due.
SOON = timedelta(minutes=15)
# A correspondence deadline is near from this long before it, and a live one from SOON before.
NEAR = timedelta(minutes=1)
# A page tries to connect at least every 5 s, and sends a refused move again after 1 s.
TO_RECONNECT = 6
TO_RETRY = 1

# These two run every second, so they are prepared.
_STATE = """
    SELECT web_at, sweep_at, down_since IS NULL AND webs = '{}',
        EXISTS (SELECT FROM games_match WHERE pace = 'live' AND due_at < %(live)s)
        OR EXISTS (SELECT FROM games_match WHERE pace = 'correspondence' AND due_at < %(slow)s),
        pg_backend_pid()
    FROM games_pulse
"""
_FIRST_DUE = """
    SELECT min(due_at) FROM games_match
    WHERE pace IN ('live', 'correspondence') AND due_at BETWEEN %(from)s AND %(to)s
"""

logger = logging.getLogger(__name__)


def beat(side: Side, *, starting: bool = False, process: str = "") -> None:
    """Records one side's pulse, and an outage once both sides are back and moves can be saved.

    A web process that is `starting` has no sockets, however short the gap was. `process` names
    it. Near a deadline every pulse is stored, which shows that a move could have been stored too.
    """
    failure, now = storage.take_failure(), timezone.now()
    found = prepared(_STATE, {"live": now + SOON, "slow": now + NEAR})
    web_at, sweep_at, is_calm, is_near, backend = found[0] if found else (now, now, False, False, 0)
    may_skip_disk = is_calm and not (is_near or starting or failure)
    if may_skip_disk and _beat_in_redis(Pulse(web_at=web_at, sweep_at=sweep_at), side):
        return
    with transaction.atomic():
        fresh = {"web_at": timezone.now(), "sweep_at": timezone.now()}
        pulse, new = Pulse.objects.select_for_update().get_or_create(pk=1, defaults=fresh)
        _add_later_beats(pulse)
        now = timezone.now()
        stepped = _notice_step_back(pulse, getattr(pulse, side) - now)
        pulse.restarted |= starting and not new
        if failure and not pulse.unsaved:
            logger.error("Moves cannot be saved, so all clocks are stopped: %s", failure)
            pulse.unsaved = failure
        last_whole = min(web_pulses.oldest(pulse), pulse.sweep_at)
        if process:
            web_pulses.note(pulse, process, now, backend, is_watched=is_near)
        pulse.restarted |= web_pulses.drop_gone(pulse, now, now if starting else now - LONGEST_GAP)
        if now - last_whole > LONGEST_GAP or pulse.restarted or pulse.unsaved or pulse.stepped_back:
            pulse.down_since = pulse.down_since or last_whole
        setattr(pulse, side, now)
        if pulse.unsaved and not failure and side == "sweep_at" and storage.has_room():
            logger.warning("Moves can be saved again.")
            pulse.unsaved = ""
        both_back = now - min(web_pulses.oldest(pulse), pulse.sweep_at) <= LONGEST_GAP
        if pulse.down_since and both_back and not (pulse.unsaved or pulse.stepped_back):
            _record_outage(pulse.down_since, now, restarted=pulse.restarted)
            pulse.down_since, pulse.restarted = None, False
        # The other side's time is left alone, as it names the key that that side is writing to.
        times = SIDES if stepped else [side]
        state = ["webs", "down_since", "restarted", "unsaved", "stepped_back"]
        pulse.save(update_fields=[*times, *state])


def _beat_in_redis(pulse: Pulse, side: Side) -> bool:
    """Records a pulse in Redis only, or returns False if it must be stored in PostgreSQL."""
    now = timezone.now()
    if now - getattr(pulse, side) > STORED_EVERY:
        return False
    key = _key(pulse, side)
    _add_later_beats(pulse)
    if any(abs(now - getattr(pulse, each)) > LONGEST_GAP for each in SIDES):
        return False
    caches["redis"].set(key, now, KEPT_SECONDS)
    return True


def _key(stored: Pulse, side: Side) -> str:
    """The key holds the stored time, so a change or restore of that invalidates the entry."""
    return f"pulse:{side}:{getattr(stored, side).timestamp()}"


def _add_later_beats(stored: Pulse) -> None:
    sides = {_key(stored, side): side for side in SIDES}
    for key, at in caches["redis"].get_many(sides).items():
        setattr(stored, sides[key], at)


def until_next_pulse() -> float:
    """The seconds until the next web pulse, which comes early at a deadline so no hold is late."""
    now, second = timezone.now(), timedelta(seconds=PULSE_SECONDS)
    due_at: datetime | None = prepared(_FIRST_DUE, {"from": now - second, "to": now + second})[0][0]
    return max(QUICKEST_PULSE, (due_at - now).total_seconds()) if due_at else PULSE_SECONDS


def _notice_step_back(pulse: Pulse, step: timedelta) -> bool:
    """Records a step back of the wall clock. A step forward is an ordinary outage."""
    if step > LONGEST_GAP:
        logger.warning("The wall clock has stepped back by %.0f s.", step.total_seconds())
        pulse.stepped_back += step.total_seconds()
        pulse.web_at, pulse.sweep_at = pulse.web_at - step, pulse.sweep_at - step
        web_pulses.move_back(pulse, step)
        pulse.down_since = pulse.down_since and pulse.down_since - step
    return step > LONGEST_GAP


def _record_outage(since: datetime, now: datetime, *, restarted: bool) -> None:
    previous = Outage.objects.order_by("-ended_at").first()
    started_at = min(now, max(since, previous.ended_at) if previous else since)
    long = now - started_at > LONG_OUTAGE
    grace = TO_RECONNECT if long or restarted else TO_RETRY
    Outage.objects.create(started_at=started_at, ended_at=now, grace=grace)
    # Make the tables due, so that the sweep shows their players the new deadlines.
    waiting = Match.objects.filter(due_at__gt=now)
    (waiting if long else waiting.filter(due_at__lt=now + SOON)).update(due_at=now)


class Uptime(NamedTuple):
    web_at: float
    """Every web process took moves until at least this time."""
    last_outage_end: float


def uptime() -> Uptime | None:
    """The club's uptime, or None while it is or may be down. Nothing may then expire."""
    latest = Outage.objects.order_by("-ended_at").values("ended_at")[:1]
    pulse = Pulse.objects.filter(down_since=None).annotate(outage_end=Subquery(latest)).first()
    if pulse is None:
        return None
    _add_later_beats(pulse)
    now, web_at = timezone.now(), web_pulses.oldest(pulse)
    if abs(now - web_at) > LONGEST_GAP or now - pulse.sweep_at >= LONG_OUTAGE:
        return None
    return Uptime(web_at.timestamp(), pulse.outage_end.timestamp() if pulse.outage_end else 0)


def is_owed_time(match_id: str) -> bool:
    """Whether a long outage, or one that may be going on, has yet to be added to its clocks."""
    stored = Match.objects.filter(pk=match_id).values_list("timing", flat=True).first()
    timing = Timing.load(stored or {})
    starts = [clock.running_since for clock in timing.clocks if clock.expires]
    if not starts:
        return False
    owed = outages_ended(max(min(starts), timing.forgiven), time.time())
    return uptime() is None or owed.filter(started_at__lt=F("ended_at") - LONG_OUTAGE).exists()


def time_lost(since: float, now: float, forgiven: float = 0) -> float:
    """The seconds after `since` in outages that ended after `forgiven`, or have yet to end."""
    down_since = Pulse.objects.values_list("down_since", flat=True).first()
    going_on = [(down_since.timestamp(), now)] if down_since else []
    return overlap([*spans_of(outages_ended(max(since, forgiven), now)), *going_on], since)


def outages_ended(ended_after: float, ended_by: float) -> QuerySet[Outage]:
    return Outage.objects.filter(
        ended_at__gt=as_datetime(ended_after), ended_at__lte=as_datetime(ended_by)
    )


def spans_of(outages: QuerySet[Outage], *, with_grace: bool = False) -> list[tuple[float, float]]:
    return [
        (outage.started_at.timestamp(), outage.ended_at.timestamp() + outage.grace * with_grace)
        for outage in outages
    ]


def overlap(spans: list[tuple[float, float]], since: float) -> float:
    return sum(max(0, end - max(start, since)) for start, end in spans)


def last_pulse() -> Pulse | None:
    if pulse := Pulse.objects.first():
        _add_later_beats(pulse)
    return pulse


def oldest_overdue() -> datetime | None:
    overdue = Match.objects.filter(due_at__lt=timezone.now())
    oldest: datetime | None = overdue.aggregate(oldest=Min("due_at"))["oldest"]
    return oldest
