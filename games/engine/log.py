"""What has happened at a table since some revision: moves, events and chat."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import orjson
from django.db.models import F

from accounts.prepared import prepared
from games.engine.table import Table
from games.models import ChatLine
from games.rules.events import Event


class LogItem(NamedTuple):
    """A Move or a TableEvent, with every seat's secrets still in it."""

    revision: int
    step: int
    at: float
    events: list[Event]
    missed: bool = False
    only_for: int | None = None
    stand_in: bool = False


class ChatItem(NamedTuple):
    """A ChatLine row, with its writer's name."""

    revision: int
    at: float
    member_id: int
    name: str
    text: str
    hidden_from: list[int]


class Update(NamedTuple):
    table: Table
    since: int
    log: Sequence[LogItem]
    chat: Sequence[ChatItem]
    log_cut_at: int = -1
    """The revision of the latest entry that MOST_ENTRIES cut off, or -1."""
    chat_cut_at: int = -1


MOST_ENTRIES = 200
MOST_LINES = 100

_AFTER = "match_id = %(id)s AND revision > %(after)s AND revision <= %(revision)s"
# A move comes ahead of the events that followed it.
SINCE = f"""
    SELECT json_build_array((
        SELECT json_agg(json_build_object('revision', revision, 'step', step, 'events', events,
            'at', date_part('epoch', at), 'missed', missed, 'only_for', only_for,
            'stand_in', stand_in
        ) ORDER BY revision, step, place)
        FROM ((
            SELECT revision, step, at, events, missed, stand_in, NULL AS only_for, 0 AS place
            FROM games_move
            WHERE {_AFTER} AND step > %(step)s ORDER BY step DESC LIMIT {MOST_ENTRIES + 1}
        ) UNION ALL (
            SELECT revision, step, at, events, false, false, only_for, id FROM games_tableevent
            WHERE {_AFTER} ORDER BY revision DESC, id DESC LIMIT {MOST_ENTRIES + 1}
        )) AS entry
    ), (
        SELECT json_agg(line ORDER BY revision) FROM (
            SELECT revision, date_part('epoch', at) AS at, member_id, name, text, hidden_from
            FROM games_chatline JOIN accounts_member u ON u.id = member_id
            WHERE {_AFTER} ORDER BY revision DESC LIMIT {MOST_LINES + 1}
        ) AS line
    ))::text
"""


def update_since(table: Table, revision: int = -1, step: int = 0) -> Update:
    """The latest moves, events and chat after `revision`.

    `step` is the step at that revision, if it is known. It only narrows the search.
    """
    return update_from(table, revision, prepared(SINCE, span_of(table, revision, step)))


def span_of(table: Table, revision: int, step: int) -> dict[str, object]:
    """The values for SINCE."""
    return {"id": table.id, "after": revision, "revision": table.revision, "step": step}


def update_from(table: Table, revision: int, rows: list[tuple[Any, ...]]) -> Update:
    stored_entries, stored_lines = orjson.loads(rows[0][0])
    entries = [LogItem(**entry) for entry in stored_entries or ()]
    chat = [ChatItem(**line) for line in stored_lines or ()]
    return Update(
        table,
        revision,
        entries[-MOST_ENTRIES:],
        chat[-MOST_LINES:],
        log_cut_at=entries[-MOST_ENTRIES - 1].revision if len(entries) > MOST_ENTRIES else -1,
        chat_cut_at=chat[0].revision if len(chat) > MOST_LINES else -1,
    )


def chat_lines(table: Table, *, before: int) -> list[ChatItem]:
    lines = ChatLine.objects.filter(match_id=table.id, revision__lt=before)
    latest = lines.order_by("-revision").values(
        "revision", "at", "member_id", "text", "hidden_from", name=F("member__name")
    )
    rows: list[Any] = list(latest[:MOST_LINES])
    return [ChatItem(**{**row, "at": row["at"].timestamp()}) for row in reversed(rows)]
