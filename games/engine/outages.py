"""The club forgives its own outages: no clock runs while nobody could have moved."""

import time
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from django.db import transaction
from django.db.models import Min, Subquery
from django.utils import timezone

from games.engine.change import Change
from games.engine.clocks import UNTOUCHED_PRACTICE, add_time
from games.engine.setup import OPEN_FOR
from games.engine.timing import Timing, as_datetime
from games.models import Match, Outage, Pulse, Status

LONGEST_GAP = timedelta(seconds=10)
# Silence this long may be the start of an outage, so everything waits to see.
DOUBT = timedelta(seconds=3)


def beat(side: Literal["web_at", "sweep_at"]) -> None:
    """Notes that one side is alive. An outage is recorded once both are back."""
    with transaction.atomic():
        fresh = {"web_at": timezone.now(), "sweep_at": timezone.now()}
        pulse, _ = Pulse.objects.select_for_update().get_or_create(pk=1, defaults=fresh)
        now = timezone.now()
        last_whole = min(pulse.web_at, pulse.sweep_at)
        if pulse.down_since is None and now - last_whole > LONGEST_GAP:
            pulse.down_since = last_whole
        setattr(pulse, side, now)
        if pulse.down_since and now - min(pulse.web_at, pulse.sweep_at) <= DOUBT:
            previous = Outage.objects.order_by("-ended_at").first()
            started_at = max(pulse.down_since, previous.ended_at) if previous else pulse.down_since
            Outage.objects.create(started_at=started_at, ended_at=now)
            pulse.down_since = None
            # Has the sweep visit every table, so that its players see their new time.
            Match.objects.filter(due_at__gt=now).update(due_at=now)
        pulse.save()


class Uptime(NamedTuple):
    web_at: float
    """Moves could be made until at least this time."""
    last_outage_end: float


def uptime() -> Uptime | None:
    """None while the club is down, or may be. Nothing may then expire."""
    latest = Outage.objects.order_by("-ended_at").values("ended_at")[:1]
    now = timezone.now()
    row = (
        Pulse.objects.filter(
            down_since=None, web_at__gt=now - DOUBT, sweep_at__gt=now - LONGEST_GAP
        )
        .values_list("web_at", Subquery(latest))
        .first()
    )
    return Uptime(row[0].timestamp(), row[1].timestamp() if row[1] else 0) if row else None


def give_back_outages(change: Change, up: Uptime) -> None:
    table, timing = change.table, change.table.timing
    if up.last_outage_end <= timing.forgiven:
        return
    spans = _outages(timing.forgiven, up.last_outage_end)
    timing.forgiven = up.last_outage_end
    change.touch()
    if timing.closes is not None:
        is_open = table.status == Status.OPEN
        patience = OPEN_FOR[table.pace].total_seconds() if is_open else UNTOUCHED_PRACTICE
        timing.closes += _overlap(spans, timing.closes - patience)
    most = 0.0
    for clock in timing.clocks:
        if lost := _overlap(spans, clock.running_since):
            add_time(change, clock, lost)
            most = max(most, lost)
    if most:
        change.happen("outage", seconds=round(most))


def is_owed_time(match_id: str) -> bool:
    """Whether an outage, past or perhaps going on, has yet to be added to the match's clocks."""
    stored = Match.objects.filter(pk=match_id).values_list("timing", flat=True).first()
    timing = Timing.load(stored or {})
    starts = [clock.running_since for clock in timing.clocks if clock.expires]
    if not starts:
        return False
    return uptime() is None or time_lost(min(starts), time.time(), timing.forgiven) > 0


def time_lost(since: float, now: float, forgiven: float = 0) -> float:
    """The seconds since then in outages that ended after `forgiven`, or have yet to end."""
    down_since = Pulse.objects.values_list("down_since", flat=True).first()
    going_on = [(down_since.timestamp(), now)] if down_since else []
    return _overlap([*_outages(max(since, forgiven), now), *going_on], since)


def _outages(ended_after: float, ended_by: float) -> list[tuple[float, float]]:
    outages = Outage.objects.filter(
        ended_at__gt=as_datetime(ended_after), ended_at__lte=as_datetime(ended_by)
    )
    return [(outage.started_at.timestamp(), outage.ended_at.timestamp()) for outage in outages]


def _overlap(spans: list[tuple[float, float]], since: float) -> float:
    return sum(max(0, end - max(start, since)) for start, end in spans)


def last_sweep() -> datetime | None:
    return Pulse.objects.values_list("sweep_at", flat=True).first()


def oldest_overdue() -> datetime | None:
    overdue = Match.objects.filter(due_at__lt=timezone.now())
    oldest: datetime | None = overdue.aggregate(oldest=Min("due_at"))["oldest"]
    return oldest
