"""A member's moves."""

from games.engine.caller import Caller
from games.engine.cancel_offers import end_offer
from games.engine.change import Change
from games.engine.saving import Act, change_table
from games.engine.settling import settle
from games.engine.table import Table
from games.engine.table_actions import check_not_paused
from games.models import Move
from games.refusals import Refusal
from games.rules.contract import Refused
from games.rules.notation import LEAVE, tidy_move

LONGEST_MOVE = 100
LONGEST_KEY = 100


def make_move(match_id: str, caller: Caller, move: str, step: int, key: str = "") -> Table:
    """`step` is the one that the player saw. With a `key`, a retry is harmless."""
    act = making_move(caller, move, step, key)
    return change_table(match_id, act, caller, (key, _tidy(move)) if key else None)


def making_move(caller: Caller, move: str, step: int, key: str) -> Act:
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
        by_program = table.rated and caller.token_id and not table.rules.has_turns and move != LEAVE
        if by_program and _has_played(table, seat):
            raise Refusal("rated_race")
        if move != LEAVE and change.now < state.locked_until:
            raise Refusal("locked")
        try:
            if move != LEAVE:
                _check_fresh(table, move, step)
            change.move(seat, move, key=key)
        except Refused as refused:
            return _consequences(change, seat, refused)
        if move == LEAVE:
            state.left = "resigned"
        if move != table.rules.waive_move:
            state.queued = None
            if wait.has_turn(seat):
                state.missed = 0
        end_offer(change, seat, lapsed=True)
        if by_program:
            change.set(rated=False)
        settle(change)
        return None

    return act


def queue_move(match_id: str, caller: Caller, move: str, step: int | None = None) -> Table:
    """Lets the hold go by, and makes this move when the hold ends."""
    move = _tidy(move)

    def act(change: Change) -> None:
        table = change.table
        seat, wait, rules = table.playing_seat(caller.member_id), table.running_wait(), table.rules
        check_not_paused(table)
        # The hold may have ended while the request was on its way. `step` shows whether the top
        # card is still the one that the player saw.
        just_ended = step is not None and wait.kind == "turn" and bool(rules.table_moves)
        if not wait.has_turn(seat) or not (wait.kind == "hold" or just_ended):
            raise Refusal("cannot_queue")
        try:
            if step is not None:
                _check_fresh(table, move, step)
            _check_queueable(table, seat, move)
        except Refused as refused:
            raise Refusal(refused.code) from None
        state = table.seats[seat].state
        state.queued, state.queued_since = move, wait.since
        change.touch()
        end_offer(change, seat, lapsed=True)
        if wait.kind == "hold" and seat in wait.seats:
            change.move(seat, rules.waive_move)
        settle(change)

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


def _has_played(table: Table, seat: int) -> bool:
    """A card that the table played for a missed turn counts too."""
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
    return Refusal(refused.code)
