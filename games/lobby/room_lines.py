"""Reading the chat of the club's room or a tournament's. None stands for the club's."""

from collections.abc import Collection, Iterable
from functools import cache
from typing import Any

from django.db.models import QuerySet

from accounts.blocks import blocked_ids, blocked_ids_of
from accounts.models import Member
from games.engine.log import MOST_LINES
from games.engine.payloads import milliseconds
from games.models import RoomLine, Tournament
from games.rules.events import Json

_COLUMNS = ("member", "pk", "at", "member__name", "text")


def room_key(tournament_id: str | None) -> str:
    """The room's name on the lobby's socket."""
    return tournament_id or "club"


def lines_for(room: Tournament | None, reader: Member) -> QuerySet[RoomLine]:
    lines = RoomLine.objects.filter(tournament=room).exclude(member__in=blocked_ids(reader.pk))
    return lines.order_by("-pk")


def room_payload(room: Tournament | None, reader: Member, before: int | None = None) -> Json:
    """The latest lines, oldest first."""
    lines = lines_for(room, reader)
    if before is not None:
        lines = lines.filter(pk__lt=before)
    return _payload(lines.values_list(*_COLUMNS)[:MOST_LINES])


def room_payloads(tournament_id: str | None, reader_ids: Collection[int]) -> dict[int, Json]:
    """`room_payload` for each of these readers, from one read of the room."""
    kept_apart = blocked_ids_of(reader_ids)
    lines = RoomLine.objects.filter(tournament=tournament_id).order_by("-pk").values_list(*_COLUMNS)
    rows = list(lines if any(kept_apart.values()) else lines[:MOST_LINES])
    writers = frozenset(row[0] for row in rows)

    @cache
    def without(hidden: frozenset[int]) -> Json:
        return _payload([row for row in rows if row[0] not in hidden][:MOST_LINES])

    return {reader: without(writers & apart) for reader, apart in kept_apart.items()}


def _payload(newest_first: Iterable[tuple[Any, ...]]) -> Json:
    return {
        "chat": [
            {"id": pk, "at": milliseconds(at.timestamp()), "name": name, "text": text}
            for _, pk, at, name, text in reversed(list(newest_first))
        ]
    }
