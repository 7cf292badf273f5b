"""A member's moves."""

import time

from games.access.caller import Caller
from games.engine.cancel_offers import end_offer
from games.engine.change import Change
from games.engine.fixed_order import check_in_order, put_off
from games.engine.saving import Act, change_table
from games.engine.settling import settle
from games.engine.table import Table
from games.engine.table_actions import check_not_paused
from games.engine.time.levelling import delay_of, note_round_trip
from games.engine.time.stand_ins import take_seat_back
from games.models import Move
from games.refusals import Refusal
from games.rules.contract import Refused
from games.rules.notation import LEAVE, tidy_move

LONGEST_MOVE = 100
LONGEST_KEY = 100


class _TooSoon(Exception):
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


def make_move(
    match_id: str, caller: Caller, move: str, step: int, key: str = "", round_trip: float = 0
) -> Table:
    """Makes a move. `step` is the step that the player saw, and a `key` makes it idempotent."""
    act = making_move(caller, move, step, key, round_trip)
    return change_table(match_id, act, caller, (key, _tidy(move)) if key else None)


def make_requested_move(match_id: str, caller: Caller, move: str, step: int, key: str) -> Table:
    """Makes a move that came by HTTP. Its line is not timed, so it waits as the quickest would."""
    act = making_move(caller, move, step, key)

    def unless_too_soon(change: Change) -> Refusal | None:
        if delay := delay_of(change.table, caller.member_id, 0):
            raise _TooSoon(delay)
        return act(change)

    try:
        return change_table(match_id, unless_too_soon, caller, (key, _tidy(move)))
    except _TooSoon as too_soon:
        time.sleep(too_soon.seconds)  # Out here, where no row is locked.
    return make_move(match_id, caller, move, step, key)


def needs_no_query(table: Table, caller: Caller) -> bool:
    """Whether `making_move` works from the table alone, so that it can run on the event loop.

    Correspondence clocks query quiet hours, and a move by token in a rated race queries the log.
    """
    return not table.by_correspondence and not _is_program_in_rated_race(table, caller)


def making_move(caller: Caller, move: str, step: int, key: str, round_trip: float = 0) -> Act:
    move = _tidy(move)
    if len(key) > LONGEST_KEY or not key.isprintable():
        raise Refusal(
            "bad_message", cause=f"key must be at most {LONGEST_KEY} printable characters"
        )

    def act(change: Change) -> Refusal | None:
        table = change.table
        seat = table.playing_seat(caller.member_id)
        state, wait = table.seats[seat].state, table.running_wait()
        if move != LEAVE:
            check_not_paused(table)
        # Resigning by token leaves the match rated, or a loser could use it to keep their rating.
        by_program = _is_program_in_rated_race(table, caller) and move != LEAVE
        if by_program and _has_played(table, seat):
            raise Refusal("rated_race")
        if move != LEAVE and change.now < state.locked_until:
            raise Refusal("locked")
        try:
            if move != LEAVE:
                _check_fresh(table, move, step)
            check_in_order(table, seat, move)
            if put_off(change, seat, move, key):
                settle(change)
                return None
            change.move(seat, move, key=key)
        except Refused as refused:
            return _consequences(change, seat, refused)
        if move == LEAVE:
            state.left = "resigned"
        else:
            note_round_trip(table, seat, round_trip)
            take_seat_back(change, seat)
        if move != table.rules.waive_move:
            state.queued = None
            if wait.has_turn(seat):
                state.missed = 0
        if caller.token_id is not None and table.practice and wait.kind == "race" and move != LEAVE:
            state.by_program = True
        end_offer(change, seat, lapsed=True)
        if by_program:
            change.set(rated=False)
        settle(change)
        return None

    return act


def queue_move(match_id: str, caller: Caller, move: str, step: int | None = None) -> Table:
    """Waives the hold, and queues this move for when the hold ends."""
    move = _tidy(move)

    def act(change: Change) -> Refusal | None:
        table = change.table
        seat, wait, rules = table.playing_seat(caller.member_id), table.running_wait(), table.rules
        check_not_paused(table)
        # The hold may have ended while the request was on its way. `step` shows whether the top
        # card is still the one that the player saw.
        just_ended = step is not None and wait.kind == "turn" and bool(rules.table_moves)
        if not wait.has_turn(seat) or not (wait.kind == "hold" or just_ended):
            return _consequences(change, seat, Refused("cannot_queue"))
        try:
            if step is not None:
                _check_fresh(table, move, step)
            _check_queueable(table, seat, move)
        except Refused as refused:
            return _consequences(change, seat, Refused(refused.code))
        take_seat_back(change, seat)
        state = table.seats[seat].state
        state.queued, state.queued_since, state.queued_key = move, wait.since, ""
        change.touch()
        end_offer(change, seat, lapsed=True)
        if wait.kind == "hold" and seat in wait.seats:
            change.move(seat, rules.waive_move)
        settle(change)
        return None

    return change_table(match_id, act, caller)


def withdraw_queued_move(match_id: str, caller: Caller) -> Table:
    def act(change: Change) -> None:
        state = change.table.seats[change.table.seated(caller.member_id)].state
        if state.queued is not None:
            state.queued = None
            change.touch()

    return change_table(match_id, act, caller)


def _tidy(move: str) -> str:
    if len(move) > LONGEST_MOVE:
        raise Refusal("too_large")
    return tidy_move(move)


def _is_program_in_rated_race(table: Table, caller: Caller) -> bool:
    return table.rated and caller.token_id is not None and not table.rules.has_turns


def _has_played(table: Table, seat: int) -> bool:
    """Whether the seat has played. A card played for it after a missed turn counts too."""
    return Move.objects.filter(match=table.id, seat=seat).exclude(move="ready").exists()


def _check_fresh(table: Table, move: str, step: int) -> None:
    if step > table.step:
        raise Refusal("future_step")
    table.rules.check_fresh(table.state, move, step)


def _check_queueable(table: Table, seat: int, move: str) -> None:
    """Raises Refused unless the move would be legal once the hold has ended.

    A move that names no card is refused too, as it can be made at once.
    """
    rules, state = table.rules, table.state
    for proceed in rules.legal(state, None):
        state, _ = rules.apply(state, None, proceed, tuple)
    rules.apply(state, seat, move, tuple)
    if " " not in move:
        raise Refused("cannot_queue")


def _consequences(change: Change, seat: int, refused: Refused) -> Refusal:
    if refused.lock:
        change.table.seats[seat].state.locked_until = change.now + refused.lock
        change.touch()
    if refused.shown:
        change.record([refused.shown])
    if change.table.seats[seat].state.stand_in:
        # The member is back, although the stand-in was quicker with this move.
        take_seat_back(change, seat)
        settle(change)
    return Refusal(refused.code)
