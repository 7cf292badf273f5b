"""The one way to change a table: read it, act on it, and write it if its revision is unchanged."""

import logging
from collections.abc import Callable, Iterable
from contextlib import nullcontext

from celery import current_app
from django.db import connection, transaction

from accounts.prepared import prepared
from games.access.caller import CALLER_COLUMNS, NOBODY, SIGNED_IN, Caller
from games.access.matches import checked_id
from games.engine import broadcast
from games.engine.change import Change
from games.engine.encoding import as_json
from games.engine.reading import read_table
from games.engine.table import Table
from games.engine.time import storage
from games.engine.time.timing import as_datetime
from games.models import Match, Status
from games.refusals import Refusal

# Celery on Redis is reliable only for short countdowns. The sweep handles later timers.
LONGEST_PROMPT = 20

logger = logging.getLogger(__name__)

# A plain move is this one statement, and so one transaction and one round trip.
# It takes one JSON value, as psycopg's own work for each parameter would take longer.
WRITE = f"""
    WITH new AS (
        SELECT * FROM json_to_record(%(change)s::json) AS new (id text, revision int,
            saved_before float8, key text, now float8, status text, step int, shuffles int,
            snapshot jsonb, timing jsonb, seat_states jsonb, awaited bigint[], due_at float8,
            moves json, talons json, caller json)
    ), saved AS (
        UPDATE games_match m SET revision = m.revision + 1, status = new.status, step = new.step,
            shuffles = new.shuffles, snapshot = new.snapshot, timing = new.timing,
            seat_states = new.seat_states, awaited = new.awaited, due_at = to_timestamp(new.due_at)
        FROM new, json_to_record(new.caller) AS caller ({CALLER_COLUMNS})
        WHERE m.id = new.id AND m.revision = new.revision
        AND coalesce((m.timing -> 'saved_at')::float8, 0) = new.saved_before
        AND (caller.member_id = 0 OR {SIGNED_IN})
        AND NOT EXISTS (
            SELECT FROM games_move WHERE key = new.key AND key <> '' AND match_id = new.id)
        RETURNING m.id, m.revision, new.now, new.moves, new.talons
    ), appended AS (
        INSERT INTO games_move (match_id, revision, at, step, seat, move, events, missed, key,
            ordered, stand_in)
        SELECT id, revision, to_timestamp(now), made.*
        FROM saved, json_to_recordset(moves) AS made (step int, seat int, move text, events jsonb,
            missed bool, key text, ordered bool, stand_in bool)
    ), shuffled AS (
        INSERT INTO games_talon (match_id, number, cards)
        SELECT id, talon.* FROM saved, json_to_recordset(talons) AS talon (number int, cards text)
    )
    SELECT FROM saved
"""

Act = Callable[[Change], Refusal | None]
"""To refuse and save nothing, raise a Refusal. To save the change and then refuse, return one."""


def change_table(
    match_id: str,
    act: Act,
    caller: Caller | None = None,
    keyed: tuple[str, str] | None = None,
) -> Table:
    """Runs `act` on the table and saves it. `act` may be retried, so it writes only via its Change.

    `keyed` is a client's idempotency key and move. If that seat has used them, nothing is done.
    """
    outcome = _read_and_change(match_id, act, caller, keyed)
    if outcome is None:
        # Somebody else wrote first. Try again under the row's lock, where nobody can.
        with transaction.atomic():
            Match.objects.select_for_update().filter(pk=checked_id(match_id)).values("pk").get()
            outcome = _read_and_change(match_id, act, caller, keyed)
    if isinstance(outcome, Table):
        return outcome
    raise outcome or Refusal("try_again")


def change_after_commit(match_ids: Iterable[str], act: Act) -> None:
    """Defers a change that only informs the tables' sockets until the caller has committed.

    So it takes no lock in the caller's transaction, and a damaged table cannot roll that back.
    """
    for match_id in match_ids:

        def inform(match_id: str = match_id) -> None:
            change_table(match_id, act)

        transaction.on_commit(inform, robust=True)


def _read_and_change(
    match_id: str, act: Act, caller: Caller | None, keyed: tuple[str, str] | None
) -> Table | Refusal | None:
    table, keyed_move, _ = read_table(match_id, caller, keyed[0] if keyed else "")
    if keyed and keyed_move is not None:
        return table if keyed_move == keyed[1] else Refusal("key_reused")
    change = Change(table)
    refusal = act(change)
    if not change.is_empty and not _commit(change):
        return None
    return refusal or change.table


def _commit(change: Change) -> bool:
    """Saves the change. Returns False if the table has changed since it was read."""
    table = change.table
    # Inside a transaction, a savepoint keeps a failure from undoing other matches' changes.
    alone = change.is_plain and not connection.in_atomic_block
    with storage.watched(), nullcontext() if alone else transaction.atomic():
        if not prepared(WRITE, staged(change)):
            return False
        if change.columns:
            Match.objects.filter(pk=table.id).update(**change.columns)
        for write in change.writes:
            write()
        if "ended_at" in change.columns and (
            table.rated or any(seat.state.had_stand_in for seat in table.seats)
        ):
            change.table = read_table(table.id).table  # For what the end wrote to the seats.
    transaction.on_commit(lambda: _tell(change))
    return True


def staged(change: Change, unchecked: Caller = NOBODY, unchecked_key: str = "") -> dict[str, str]:
    """Makes the change's table what it will be once saved, and returns the values for WRITE.

    WRITE gives no row if the stored table has changed, the caller is signed out or the key is used.
    """
    table = change.table
    awaited = _awaited(table)
    change.told |= set(table.awaited).symmetric_difference(awaited)
    table.awaited, table.revision = awaited, change.revision
    table.due_at, table.timing.saved_at = table.timing.next_due, change.now
    new = {
        "caller": unchecked._asdict(),
        "key": unchecked_key,
        "id": table.id,
        "revision": change.revision - 1,
        "saved_before": change.saved_before,
        "status": table.status,
        "step": table.step,
        "shuffles": table.shuffles,
        "snapshot": table.rules.dump(table.state) if table.state else None,
        "timing": table.timing.dump(),
        "seat_states": [seat.state.dump() for seat in table.seats],
        "awaited": awaited,
        "due_at": table.due_at,
        "now": change.now,
        "moves": change.moves,
        "talons": change.talons,
    }
    return {"change": as_json(new)}


def _awaited(table: Table) -> list[int]:
    wait, members = table.wait, table.own_players
    if wait is None:
        return []
    if table.is_deserted:
        return [table.members[seat] for seat in table.stand_ins]
    # In a race both players always count as awaited. Otherwise "your turn" would tell a player that
    # one of their cards fits.
    seats = wait.seats if table.rules.has_turns else members
    return [members[seat] for seat in seats if seat in members]


def _tell(change: Change) -> None:
    announce(change)
    if needs_prompt(change):
        send_prompt(change.table)


def announce(change: Change) -> None:
    news: broadcast.News = {
        "match": change.table.id,
        "revision": change.revision,
        "lobby": change.status_before == Status.OPEN or change.status_before != change.table.status,
        "members": list(change.told),
    }
    if change.visibility_before != change.table.visibility:
        news["relisted"] = True
    broadcast.announce(news, change.as_update())


def needs_prompt(change: Change) -> bool:
    """Whether the change has set a timer that gets a task for its exact moment."""
    prompt = change.table.timing.next_prompt
    if prompt is None or prompt == change.prompt_before:
        return False
    return prompt <= change.now + LONGEST_PROMPT


def send_prompt(table: Table) -> None:
    try:
        eta = as_datetime(table.timing.next_prompt or 0)
        current_app.send_task("games.tasks.advance", [table.id], eta=eta, retry=False)
    except Exception as error:
        logger.warning("Left a timer to the sweep: %r", error)
