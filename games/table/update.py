"""A table, with what has happened at it since an earlier revision."""

from collections.abc import Sequence
from typing import NamedTuple

from games.rules.events import Event
from games.table.table import Table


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
