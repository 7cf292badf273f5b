"""Runs the timers that are due. Workers may race to do so, as only one write succeeds."""

import logging
import time
import traceback
from collections.abc import Callable
from datetime import timedelta
from enum import Enum, auto
from functools import partial
from typing import Literal

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.notices import outbox
from accounts.prepared import prepared
from games.engine import broadcast
from games.engine.bots import choice_of, stand_in_at
from games.engine.change import Change
from games.engine.ending import cancel
from games.engine.notices import queueing
from games.engine.notices.words import TableNotice
from games.engine.saving import change_table
from games.engine.settling import settle
from games.engine.table import Table
from games.engine.time import stand_ins, storage
from games.engine.time.clocks import chance, extend, give_back_outages
from games.engine.time.outages import Uptime, uptime
from games.engine.time.pauses import end_pause
from games.engine.time.timing import Clock, as_datetime
from games.models import Match, Pace, Status
from games.rules.notation import LEAVE

# A sweep is short, so that correspondence backlogs never delay a live match for long.
SWEEP_SECONDS = 1.5
# How many matches share a commit. Their players are told, and can move, only after it.
AT_A_TIME = {Pace.LIVE: 1, Pace.CORRESPONDENCE: 20}
BROKEN_MATCH_REST = timedelta(minutes=1)
# The tolerance, in seconds, between Celery's timer and this clock.
SLACK = 0.01

_AWAITS_A_BOT = Q(timing__bots__0__isnull=False)
# A match that awaits a bot is left to bot_turns, unless one of its clocks has run out.
_CLAIM = """
    SELECT id FROM games_match
    WHERE pace = %(pace)s AND due_at <= to_timestamp(%(now)s) AND id <> ALL(%(passed)s::text[])
    AND (timing -> 'bots' -> 0 IS NULL OR jsonb_path_exists(timing,
        '$.clocks[*] ? (@.expires == true && @.due <= $now)',
        jsonb_build_object('now', %(web_at)s::float8)))
    ORDER BY due_at LIMIT %(most)s FOR NO KEY UPDATE SKIP LOCKED
"""

logger = logging.getLogger(__name__)


class AdvanceResult(Enum):
    NOT_DUE = auto()
    CHANGED = auto()
    ENDED = auto()


def advance(match_id: str) -> Literal["pulse", "bot"] | None:
    """Runs what is due, except a bot's move. Returns what the match then waits for."""
    up = uptime()
    if up is None:
        return None
    timing = change_table(match_id, partial(_do_what_is_due, up, False)).timing
    now = time.time() + SLACK
    if any(at <= now for at in timing.bots.values()):
        return "bot"
    own = timing.clock_of(None)
    return "pulse" if own and own.due <= now else None


def sweep() -> bool:
    """Advances the clocks that are due, live ones first. Returns whether it ran out of time."""
    up = uptime()
    if up is None:
        return False
    stop_at = time.monotonic() + SWEEP_SECONDS
    for pace in Pace:
        passed: list[str] = []
        while _advance_next(pace, passed, up):
            if time.monotonic() > stop_at:
                return True
    return False


def _advance_next(pace: Pace, passed: list[str], up: Uptime) -> bool:
    """Takes the first due matches that no other worker has. Returns False if there are none."""
    times = {"now": time.time(), "web_at": up.web_at}
    asked = {"pace": pace.value, "passed": passed, "most": AT_A_TIME[pace], **times}
    with broadcast.gathered(), storage.watched(), transaction.atomic():
        claimed = prepared(_CLAIM, asked)
        for (match_id,) in claimed:
            outcome = advance_or_set_aside(match_id, up, with_bots=False)
            if outcome is AdvanceResult.NOT_DUE:
                passed.append(match_id)
            elif outcome is AdvanceResult.ENDED:
                break  # It has locked ratings, and a second end could lock more out of order.
    return bool(claimed)


def due_for_bots() -> QuerySet[Match]:
    """The due matches that await a bot. The sweep takes one only if a clock has run out."""
    due_by = as_datetime(time.time() + SLACK)
    return Match.objects.filter(_AWAITS_A_BOT, pace__in=Pace.values, due_at__lte=due_by)


def hurry(match_id: str) -> Table:
    """Makes the next move of a bot or the table now, for demo matches."""

    def act(change: Change) -> None:
        timing = change.table.timing
        if timing.bots:
            _play_bot(change, min(timing.bots, key=timing.bots.__getitem__))
        elif moves := change.table.rules.legal(change.table.state, None):
            change.move(None, moves[0])
            settle(change)

    return change_table(match_id, act)


def advance_or_set_aside(match_id: str, up: Uptime, *, with_bots: bool) -> AdvanceResult:
    outcome = AdvanceResult.NOT_DUE

    def act(change: Change) -> None:
        nonlocal outcome
        _do_what_is_due(up, with_bots, change)
        outcome = AdvanceResult.NOT_DUE if change.is_empty else AdvanceResult.CHANGED
        if "ended_at" in change.columns:
            outcome = AdvanceResult.ENDED

    try:
        change_table(match_id, act)
    except (OperationalError, InterfaceError):
        raise
    except Exception as error:
        # Not its message, which might quote a hidden card.
        where = "".join(traceback.format_tb(error.__traceback__))
        logger.error(
            "Match %s cannot be advanced: %s at\n%s", match_id, type(error).__name__, where
        )
        Match.objects.filter(pk=match_id).update(due_at=timezone.now() + BROKEN_MATCH_REST)
        return AdvanceResult.CHANGED
    return outcome


def _do_what_is_due(up: Uptime, with_bots: bool, change: Change) -> None:
    """Runs only the earliest due timer, as a bot reads the log, which must be saved first."""
    table, timing = change.table, change.table.timing
    if table.status in (Status.OPEN, Status.PLAYING):
        give_back_outages(change, up.last_outage_end)
    now = change.now + SLACK
    due: list[tuple[float, Callable[[], None]]] = [
        (at, partial(_play_bot, change, seat))
        for seat, at in timing.bots.items()
        if with_bots and at <= now
    ]
    # Nothing runs out until a web process is known to have been taking moves at its deadline.
    open_until = min(now, up.web_at + SLACK)
    due += [
        (clock.due, partial(run_out, change, clock))
        for clock in timing.clocks
        if clock.expires and clock.due <= open_until
    ]
    if timing.closes is not None and timing.closes <= open_until:
        due.append((timing.closes, partial(_close, change)))
    if timing.paused_until:
        due = [(0, partial(end_pause, change))] if timing.paused_until <= now else []
    if due:
        min(due, key=lambda thing: thing[0])[1]()
    elif table.due_at is not None and table.due_at <= change.now < (timing.next_due or now):
        change.touch()  # An outage or a fault brought `due_at` forward: restore it.


def _play_bot(change: Change, seat: int) -> None:
    table = change.table
    bot = table.seats[seat].bot
    move = choice_of(bot or stand_in_at(table.game), table, seat).move
    change.move(seat, move, stand_in=not bot)
    del table.timing.bots[seat]
    settle(change)


def _close(change: Change) -> None:
    if change.table.status == Status.OPEN and change.table.host_id:
        queueing.tell(change, change.table.host_id, TableNotice.TABLE_CLOSED)
        cancel(change, "unfilled")
    elif change.table.timing.waiting or (change.table.is_in_evening and change.table.has_no_clock):
        stand_ins.give_up(change)
    elif change.table.pace == Pace.CORRESPONDENCE:
        change.table.timing.closes = None  # A stored one may have this, but never closes.
        change.touch()
    else:
        cancel(change, "untouched")


def run_out(change: Change, clock: Clock) -> None:
    table = change.table
    wait = table.running_wait()
    if wait.kind == "ready":
        cancel(change, "not_ready")
        return
    if clock.seat is None:
        change.move(None, table.rules.legal(table.state, None)[0])
    elif wait.kind == "hold":
        # All expire together: at one a sweep, a full table's last seat would be seconds late.
        for other in table.timing.clocks:
            if other.due <= clock.due:
                change.move(other.seat, table.rules.waive_move)
    elif _was_not_reminded(change, clock):
        seconds = max(0, change.now - clock.due) + clock.seconds / 4
        extend(change, clock.seat, clock, seconds)
        change.happen("extended", seat=clock.seat, seconds=round(seconds))
        return
    else:
        late = [seat for seat in wait.seats if table.timing.clock_of(seat)]
        if table.is_friendly:
            _miss_friendly_turn(change, late)
            return
        if not _miss_turn(change, late):
            cancel(change, "both_stalled")
            return
    settle(change)


def _was_not_reminded(change: Change, clock: Clock) -> bool:
    table = change.table
    if clock.extended or not table.by_correspondence:
        return False
    return outbox.is_unsent(queueing.reminder_key(table, clock))


def _miss_friendly_turn(change: Change, late: list[int]) -> None:
    """Moves for one of the late seats. Then the stand-in may take it, and a race waits."""
    table = change.table
    for seat in late:
        table.seats[seat].state.missed += 1
    seat = chance.choice(late)
    change.move(seat, table.rules.missed_move(table.state, seat, chance), missed=True)
    if (
        table.rules.has_turns
        and not table.state.places
        and seat in table.rules.in_play(table.state)
    ):
        is_taken = table.seats[seat].state.missed >= table.misses_allowed
        if is_taken:
            stand_ins.call_stand_in(change, seat, by=None)
        if table.by_correspondence:
            kind = TableNotice.TURN_MISSED
            queueing.tell(change, table.members[seat], kind, friendly=True, stand_in=is_taken)
    settle(change)
    if not table.rules.has_turns and table.status == Status.PLAYING:
        stand_ins.wait_for_return(change)


def _miss_turn(change: Change, late: list[int]) -> bool:
    """Moves for one of the late seats, or forfeits it. False if more than one would forfeit."""
    table = change.table
    for seat in late:
        table.seats[seat].state.missed += 1
    left = {seat: table.misses_to_forfeit - table.seats[seat].state.missed for seat in late}
    forfeits = [seat for seat in late if left[seat] <= 0]
    if len(forfeits) > 1:
        return False
    seat = chance.choice(forfeits or late)
    if forfeits:
        change.happen("forfeit", seat=seat)
        table.seats[seat].state.left = "forfeited"
    move = LEAVE if forfeits else table.rules.missed_move(table.state, seat, chance)
    change.move(seat, move, missed=True)
    plays_on = not table.state.places and seat in table.rules.in_play(table.state)
    if table.by_correspondence and (forfeits or plays_on):
        member_id, forfeited = table.members[seat], bool(forfeits)
        queueing.withdraw(change, member_id, [TableNotice.TURN_MISSED])
        queueing.tell(
            change, member_id, TableNotice.TURN_MISSED, forfeited=forfeited, misses_left=left[seat]
        )
    return True
