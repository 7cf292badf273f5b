"""What has happened at a table since some revision: moves, events and chat."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import F

from games.engine.table import Table
from games.models import ChatLine, Move, TableEvent
from games.rules.events import Event


class Entry(NamedTuple):
    """A Move or a TableEvent, with every seat's secrets still in it."""

    revision: int
    step: int
    at: float
    events: list[Event]
    missed: bool = False
    only_for: int | None = None


class Line(NamedTuple):
    """A ChatLine."""

    revision: int
    at: float
    member_id: int
    name: str
    text: str
    hidden_from: list[int]


class Update(NamedTuple):
    table: Table
    since: int
    log: Sequence[Entry]
    chat: Sequence[Line]
    log_cut_at: int = -1
    """The revision of the latest entry that there was no room for."""
    chat_cut_at: int = -1


MOST_ENTRIES = 200
MOST_LINES = 100


def update_since(table: Table, revision: int = -1, step: int = 0) -> Update:
    """The latest moves, events and chat after `revision`.

    `step` is the step at that revision, if it is known. It only narrows the search.
    """
    if revision >= table.revision:
        return Update(table, revision, [], [])
    span = {"match_id": table.id, "revision__gt": revision, "revision__lte": table.revision}
    moves = Move.objects.filter(**span, step__gt=step).order_by("-step")[: MOST_ENTRIES + 1]
    events = TableEvent.objects.filter(**span).order_by("-revision", "-pk")[: MOST_ENTRIES + 1]
    entries = [
        *(Entry(m.revision, m.step, m.at.timestamp(), m.events, m.missed) for m in moves),
        *(
            Entry(e.revision, e.step, e.at.timestamp(), e.events, only_for=e.only_for)
            for e in reversed(list(events))
        ),
    ]
    # The sort is stable, so a move stays ahead of the events that followed it.
    entries.sort(key=lambda entry: (entry.revision, entry.step))
    chat = chat_lines(table, after=revision, before=table.revision + 1, most=MOST_LINES + 1)
    return Update(
        table,
        revision,
        entries[-MOST_ENTRIES:],
        chat[-MOST_LINES:],
        log_cut_at=entries[-MOST_ENTRIES - 1].revision if len(entries) > MOST_ENTRIES else -1,
        chat_cut_at=chat[0].revision if len(chat) > MOST_LINES else -1,
    )


def chat_lines(table: Table, *, after: int = -1, before: int, most: int = MOST_LINES) -> list[Line]:
    lines = ChatLine.objects.filter(match_id=table.id, revision__gt=after, revision__lt=before)
    latest = lines.order_by("-revision").values(
        "revision", "at", "member_id", "text", "hidden_from", name=F("member__name")
    )
    rows: list[Any] = list(latest[:most])
    return [Line(**{**row, "at": row["at"].timestamp()}) for row in reversed(rows)]
