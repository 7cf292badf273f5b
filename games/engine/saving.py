"""The one way in which a table changes: read it, act on it, and write it if nobody else has."""

import logging
from collections.abc import Callable
from contextlib import nullcontext, suppress

from celery import current_app
from django.db import transaction

from games.engine import broadcast, storage
from games.engine.caller import Caller
from games.engine.change import Change
from games.engine.encoding import as_json
from games.engine.log import Update
from games.engine.reading import CALLER, NOBODY, SIGNED_IN, checked_id, prepared, read_table
from games.engine.table import Table
from games.engine.timing import as_datetime
from games.models import Match, Status
from games.refusals import Refusal

# Celery on Redis is only fit for short countdowns. The sweep finds the rest.
LONGEST_PROMPT = 20

logger = logging.getLogger(__name__)

# A plain move is this one statement, and so one transaction and one round trip.
_WRITE = f"""
    WITH saved AS (
        UPDATE games_match SET revision = revision + 1, status = %(status)s, step = %(step)s,
            shuffles = %(shuffles)s, snapshot = %(snapshot)s::jsonb, timing = %(timing)s::jsonb,
            seat_states = %(seat_states)s::jsonb, awaited = %(awaited)s::bigint[],
            due_at = to_timestamp(%(due_at)s::float8)
        FROM {CALLER}
        WHERE id = %(id)s AND revision = %(revision)s
        AND coalesce((timing -> 'saved_at')::float8, 0) = %(saved_before)s
        AND (caller.member_id = 0 OR {SIGNED_IN})
        AND NOT EXISTS (
            SELECT FROM games_move WHERE key = %(key)s AND key <> '' AND match_id = %(id)s)
        RETURNING id, revision
    ), appended AS (
        INSERT INTO games_move (match_id, revision, at, step, seat, move, events, missed, key,
            ordered)
        SELECT id, revision, to_timestamp(%(now)s), made.*
        FROM saved, json_to_recordset(%(moves)s::json)
            AS made (step int, seat int, move text, events jsonb, missed bool, key text,
                ordered bool)
    )
    SELECT revision FROM saved
"""

Act = Callable[[Change], Refusal | None]
"""To refuse and save nothing, raise a Refusal. To save the change and then refuse, return one."""


def change_table(
    match_id: str,
    act: Act,
    caller: Caller | None = None,
    keyed: tuple[str, str] | None = None,
    known: Table | None = None,
) -> Table:
    """`act` may be run more than once, so it writes only through its Change.

    `keyed` is a client's key and move: if that seat has used them already, nothing is done.
    `known` is the table as the caller last had it. If that is still right, it saves the read.
    """
    if known and caller and keyed:
        # The write makes the same checks as the read. If anything fails, start again from a read.
        with suppress(Refusal):
            change = Change(known.copy())
            if act(change) is None and _commit(change, caller, keyed[0]):
                return change.table
    outcome = _read_and_change(match_id, act, caller, keyed)
    if outcome is None:
        # Somebody else wrote first. Try again under the row's lock, where nobody can.
        with transaction.atomic():
            Match.objects.select_for_update().filter(pk=checked_id(match_id)).values("pk").get()
            outcome = _read_and_change(match_id, act, caller, keyed)
    if isinstance(outcome, Table):
        return outcome
    raise outcome or Refusal("try_again")


def _read_and_change(
    match_id: str, act: Act, caller: Caller | None, keyed: tuple[str, str] | None
) -> Table | Refusal | None:
    table, keyed_move = read_table(match_id, caller, keyed[0] if keyed else "")
    if keyed and keyed_move is not None:
        return table if keyed_move == keyed[1] else Refusal("key_reused")
    change = Change(table)
    refusal = act(change)
    if not change.is_empty and not _commit(change):
        return None
    return refusal or change.table


def _commit(change: Change, unchecked: Caller = NOBODY, unchecked_key: str = "") -> bool:
    """False if the table has changed, the caller is signed out, or the key is used."""
    table = change.table
    awaited_before, table.awaited = table.awaited, _awaited(table)
    table.due_at, table.timing.saved_at = table.timing.next_due, change.now
    values = {
        **unchecked._asdict(),
        "key": unchecked_key,
        "id": table.id,
        "revision": table.revision,
        "saved_before": change.saved_before,
        "status": str(table.status),
        "step": table.step,
        "shuffles": table.shuffles,
        "snapshot": as_json(table.rules.dump(table.state)) if table.state else None,
        "timing": as_json(table.timing.dump()),
        "seat_states": as_json([seat.state.dump() for seat in table.seats]),
        "awaited": "{" + ",".join(map(str, table.awaited)) + "}",
        "due_at": table.due_at,
        "now": change.now,
        "moves": as_json(change.moves),
    }
    with (
        storage.watched(),
        transaction.atomic() if change.writes or change.columns else nullcontext(),
    ):
        if not prepared(_WRITE, values):
            return False
        table.revision = change.revision
        if change.columns:
            Match.objects.filter(pk=table.id).update(**change.columns)
        for write in change.writes:
            write()
        if table.rated and "ended_at" in change.columns:
            change.table = read_table(table.id).table  # Read again, for the new ratings.
    news = _news(change, awaited_before)
    transaction.on_commit(lambda: _tell(change, news))
    return True


def _awaited(table: Table) -> list[int]:
    wait, members = table.wait, table.members
    if wait is None:
        return []
    # In a race both players always count as awaited. Otherwise "your turn" would tell a player that
    # one of their cards fits.
    seats = wait.seats if table.rules.has_turns else members
    return [members[seat] for seat in seats if seat in members]


def _news(change: Change, awaited_before: list[int]) -> broadcast.News:
    table = change.table
    members = change.told | set(awaited_before).symmetric_difference(table.awaited)
    return {
        "match": table.id,
        "revision": table.revision,
        "lobby": change.status_before == Status.OPEN or change.status_before != table.status,
        "members": list(members),
    }


def _tell(change: Change, news: broadcast.News) -> None:
    table = change.table
    broadcast.announce(news, Update(table, change.revision - 1, change.log, change.chat))
    prompt = table.timing.next_prompt
    if prompt is None or prompt == change.prompt_before or prompt > change.now + LONGEST_PROMPT:
        return
    try:
        current_app.send_task(
            "games.tasks.advance", [table.id], eta=as_datetime(prompt), retry=False
        )
    except Exception as error:
        logger.warning("Left a timer to the sweep: %r", error)
