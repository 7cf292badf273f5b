"""Starts, stops and moves a table's clocks. They depend on its Wait, which is public."""

from random import SystemRandom

from accounts.models import Member
from accounts.quiet_hours import quiet_span
from games.bots.pace import pause
from games.engine.bot_chance import chance_of
from games.engine.change import Change
from games.engine.fixed_order import asked_now, has_fixed_order
from games.engine.notices import queueing
from games.engine.setup import OPEN_FOR
from games.engine.table import Table
from games.engine.time.hand_overs import follow_hand_overs
from games.engine.time.levelling import bots_delay
from games.engine.time.outages import outages_ended, overlap, spans_of
from games.engine.time.timing import Clock, as_datetime
from games.models import Pace, Status
from games.rules.contract import Wait
from games.wording.durations import DAY, HOUR, MINUTE

LIVE_HOLD = 4
LIVE_HOLD_FOR_LAST_CARD = 8
TO_TAKE_IN_A_RESULT = 8
COUNT = 3
TO_GET_READY = 120
# At a table with no clock, a turn that lasts this long keeps the others waiting.
SLOW_TURN = 20
PATIENCE: dict[str, int] = {Pace.LIVE: 7 * DAY, Pace.CORRESPONDENCE: 30 * DAY}
# The other tables of the round wait too.
PATIENCE_IN_AN_EVENING = 5 * MINUTE
# With no clock, an evening's table at which nobody moves ends after this long.
IDLE_IN_AN_EVENING = 30 * MINUTE
# Fewer seconds are given back without a log entry, or a busy machine would fill the log.
WORTH_TELLING = 6

chance = SystemRandom()


def name_of(wait: Wait) -> str:
    return f"{wait.kind}:{wait.since}"


def patience_of(table: Table) -> float:
    """How long the table is kept while nobody fills it, touches it or comes back to it."""
    if table.status == Status.OPEN:
        return OPEN_FOR[table.pace].total_seconds()
    return PATIENCE_IN_AN_EVENING if table.is_in_evening else PATIENCE[table.pace]


def set_clocks(change: Change) -> None:
    """Keeps the clocks of those who are still awaited for the same thing, and starts the rest."""
    table, timing = change.table, change.table.timing
    wait = table.running_wait()
    same_wait = timing.wait == name_of(wait)
    timing.wait = name_of(wait)
    if not same_wait:
        timing.kept = {}
    wanted = _clock_seconds(table, wait)
    stop_clocks(change, keep=set(wanted) if same_wait else set())
    for seat, seconds in wanted.items():
        if timing.clock_of(seat) is None:
            _start(change, seat, seconds, expires=not (table.remind_only and wait.kind == "turn"))
    follow_hand_overs(change)

    # In a race a bot does not start thinking again because its opponent has played.
    thinking = timing.bots if same_wait or wait.kind == "race" else {}
    start = max(change.now, timing.resumes)
    pauses = {
        seat: pause(wait, table.seats[seat].speed, chance_of(table, seat, "pause"))
        for seat in asked_now(table, wait)
        if table.seats[seat].bot or table.seats[seat].state.stand_in
    }
    # Quickest first, which keeps their order if an outage gives them all the same time.
    timing.bots = {
        seat: thinking.get(seat) or start + pauses[seat] + bots_delay(table, wait)
        for seat in sorted(pauses, key=pauses.__getitem__)
    }
    tidied = table.pace == Pace.LIVE and (table.has_no_clock or not table.timed)
    holds_up = table.is_in_evening and table.has_no_clock
    idle = IDLE_IN_AN_EVENING if holds_up else PATIENCE[Pace.LIVE]
    timing.closes = change.now + idle if tidied else None


def stop_clocks(change: Change, keep: set[int | None]) -> None:
    table = change.table
    for clock in table.timing.clocks:
        if clock.seat not in keep and clock.seat is not None and table.by_correspondence:
            queueing.clock_stopped(change, clock.seat)
    table.timing.clocks = [clock for clock in table.timing.clocks if clock.seat in keep]


def add_time(change: Change, clock: Clock, seconds: float) -> None:
    if clock.is_stopped(change.now):
        clock.left += seconds
    _move_deadline(change, clock, clock.due + seconds)


def give_back_outages(change: Change, last_outage_end: float) -> None:
    table, timing = change.table, change.table.timing
    if last_outage_end <= timing.forgiven:
        return
    live = table.status == Status.PLAYING and not table.by_correspondence
    outages = outages_ended(timing.forgiven, last_outage_end)
    spans = spans_of(outages, with_grace=live)
    timing.forgiven, timing.kept = last_outage_end, {}
    change.touch()
    if timing.closes is not None:
        timing.closes += overlap(spans_of(outages), timing.closes - patience_of(table))
    if live and spans:
        timing.resumes = max(timing.paused_until or 0, *(end for _, end in spans))
        timing.bots = {seat: max(at, timing.resumes) for seat, at in timing.bots.items()}
    most = 0.0
    for clock in timing.clocks:
        if lost := overlap(spans, clock.running_since):
            add_time(change, clock, lost)
            most = max(most, lost)
    if most >= WORTH_TELLING:
        change.happen("outage", seconds=round(most))


def extend(change: Change, seat: int, clock: Clock, seconds: float) -> None:
    """Extends a clock whose reminder is still unsent. The reminder stays queued."""
    clock.extended, clock.due = True, _fair(change, seat, clock.due + seconds)
    queueing.clock_moved(change, seat, clock, keep_reminder=True)


def follow_away_time(change: Change, seat: int, clock: Clock) -> None:
    """Stops the clock until its member returns, or starts it again, with the time that was left."""
    if not clock.is_stopped(change.now):
        clock.left = max(0, clock.due - change.now)
    clock.resumes = max(change.now, change.table.seats[seat].away_until or 0)
    _move_deadline(change, clock, clock.resumes + clock.left)


def _clock_seconds(table: Table, wait: Wait) -> dict[int | None, float]:
    """How long each clock that this wait needs is set for."""
    playing = table.own_players
    humans = [seat for seat in wait.seats if seat in playing]
    if wait.kind == "count":
        return {None: COUNT}
    if has_fixed_order(table):
        return {}
    if wait.kind == "hold" and not table.by_correspondence:
        # A beginner gets all the time they want over the cards that matter most.
        if not table.timed and humans and (wait.high_stakes or wait.next_seat in humans):
            return {}
        if table.tried_from and wait.since == 0:  # The decision that the member came to make.
            return {}
        hold = LIVE_HOLD_FOR_LAST_CARD if wait.last_card else LIVE_HOLD
        return {None: 2 * hold if table.has_no_clock else hold}
    if not table.timed or (table.has_no_clock and wait.kind != "turn"):
        return {}
    if wait.kind == "ready":
        return {None: TO_GET_READY}
    seconds: float = SLOW_TURN if table.has_no_clock else table.turn_seconds
    if wait.kind == "hold" and not wait.last_card:
        seconds /= 2
    elif wait.after_result and not table.by_correspondence:
        seconds += TO_TAKE_IN_A_RESULT
    return dict.fromkeys(humans, seconds)


def _start(change: Change, seat: int | None, seconds: float, *, expires: bool) -> None:
    table, now = change.table, change.now
    clock = Clock(
        seat, change.revision, now, seconds, max(now, table.timing.resumes) + seconds, expires
    )
    table.timing.clocks.append(clock)
    if until := table.timing.paused_until:  # Somebody has resigned during a pause.
        clock.started = clock.resumes = until
    if seat is not None and seat in table.timing.kept:
        clock.due, clock.extended = table.timing.kept.pop(seat), True
    if seat is None or not table.by_correspondence:
        return
    if (back := table.seats[seat].away_until) and back > now:
        clock.resumes, clock.left, clock.due = back, seconds, back + seconds
    clock.due = _fair(change, seat, clock.due)
    queueing.clock_started(change, seat, clock)


def _move_deadline(change: Change, clock: Clock, due: float) -> None:
    clock.due = due
    if clock.seat is not None and change.table.by_correspondence:
        clock.due = _fair(change, clock.seat, due)
        queueing.clock_moved(change, clock.seat, clock)


def _fair(change: Change, seat: int, due: float) -> float:
    return due if change.table.turn_seconds < HOUR else waking_deadline(change.sleeper(seat), due)


def waking_deadline(member: Member, due: float) -> float:
    """A deadline in the quiet hours, or in the hour after them, is put at that hour's end."""
    for moment in (due, due - HOUR):
        if span := quiet_span(member, as_datetime(moment)):
            return max(due, span[1].timestamp() + HOUR)
    return due
