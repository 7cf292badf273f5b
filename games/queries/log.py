"""What has happened at a table, read back from its rows."""

from games.models import ChatLine, Move, TableEvent
from games.rules.events import Json, seen
from games.table.table import Table
from games.table.update import Entry, Line, Update

MOST_ENTRIES = 200
MOST_LINES = 100


def update_since(table: Table, revision: int = -1, step: int = 0) -> Update:
    """The latest of what followed `revision`. Its `step`, where known, only narrows the search."""
    span = {"match_id": table.id, "revision__gt": revision, "revision__lte": table.revision}
    moves = Move.objects.filter(**span, step__gt=step).order_by("-step")[:MOST_ENTRIES]
    events = TableEvent.objects.filter(**span).order_by("-revision", "-pk")[:MOST_ENTRIES]
    entries = [
        *(Entry(m.revision, m.step, m.at.timestamp(), m.events, m.missed) for m in moves),
        *(
            Entry(e.revision, e.step, e.at.timestamp(), e.events, only_for=e.only_for)
            for e in reversed(list(events))
        ),
    ]
    # The sort is stable, so a move stays ahead of the events that followed it.
    entries.sort(key=lambda entry: (entry.revision, entry.step))
    chat = chat_lines(table, after=revision, before=table.revision + 1)
    return Update(table, revision, entries[-MOST_ENTRIES:], chat)


def chat_lines(table: Table, *, after: int = -1, before: int) -> list[Line]:
    lines = ChatLine.objects.filter(match_id=table.id, revision__gt=after, revision__lt=before)
    latest = lines.order_by("-revision").values_list(
        "revision", "at", "member_id", "member__name", "text", "hidden_from"
    )
    return [
        Line(revision, at.timestamp(), member_id, name, text, hidden_from)
        for revision, at, member_id, name, text, hidden_from in reversed(list(latest[:MOST_LINES]))
    ]


def history_of(table: Table, seat: int) -> list[Json]:
    """Every event of the deals so far, as the seat saw it."""
    opening = TableEvent.objects.filter(match_id=table.id, events__0__public__code="started")
    moves = Move.objects.filter(match_id=table.id, step__lte=table.step)
    batches = [*opening.values_list("events", flat=True), *moves.values_list("events", flat=True)]
    return [seen(happened, (seat,)) for events in batches for happened in events]
