"""The sockets' frequent queries, which run on the event loop."""

from collections.abc import Sequence

from games.access.caller import CALLER_COLUMNS, SIGNED_IN, Caller
from games.engine import log, reading
from games.engine.encoding import as_json
from games.socket_database import off_loop, on_loop

_REVISIONS = "SELECT id, revision FROM games_match WHERE id = ANY(%(ids)s)"
_PAIRED = "SELECT id FROM accounts_screen WHERE id = ANY(%(ids)s)"
_STILL_SIGNED_IN = f"""
    SELECT {SIGNED_IN}
    FROM ROWS FROM (json_to_recordset(%(callers)s::json) AS ({CALLER_COLUMNS}))
    WITH ORDINALITY AS caller
    ORDER BY ordinality
"""


async def update_of(match_id: str, revision: int, step: int) -> log.Update:
    """The table, and what `log.update_since` would give."""
    rows = await on_loop.read(reading.READ, reading.asking_for(match_id))
    table = reading.reading_from(rows).table
    if reading.has_waiting_facts(table):
        await off_loop(reading.add_waiting_facts, table)
    if revision >= table.revision:
        return log.Update(table, revision, [], [])
    rows = await on_loop.read(log.SINCE, log.span_of(table, revision, step))
    return log.update_from(table, revision, rows)


async def revisions_of(match_ids: list[str]) -> dict[str, int]:
    return dict(await on_loop.read(_REVISIONS, {"ids": match_ids}))


async def signed_out(callers: Sequence[Caller]) -> set[Caller]:
    asked = as_json([caller._asdict() for caller in callers])
    rows = await on_loop.read(_STILL_SIGNED_IN, {"callers": asked})
    return {caller for caller, (signed_in,) in zip(callers, rows, strict=True) if not signed_in}


async def unpaired(screens: Sequence[Caller]) -> set[Caller]:
    rows = await on_loop.read(_PAIRED, {"ids": [caller.screen_id for caller in screens]})
    return {caller for caller in screens if (caller.screen_id,) not in rows}
