"""Collects the changes that make one revision of a table. saving.py writes them."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from accounts.models import Member
from games.engine.log import Entry, Line
from games.engine.table import Table
from games.engine.timing import as_datetime
from games.models import TableEvent, Talon
from games.rules.cards import Card, Cards
from games.rules.events import Event, Json, event
from games.rules.fair_shuffle import fair_shuffle, shuffle_key


class Change:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.now = time.time()
        self.revision = table.revision + 1
        self.status_before, self.prompt_before = table.status, table.timing.next_prompt
        self.saved_before = table.timing.saved_at
        self.moves: list[Json] = []
        self.log: list[Entry] = []
        self.chat: list[Line] = []
        self.columns: dict[str, object] = {}
        """Match's rarely changed columns."""
        self.writes: list[Callable[[], object]] = []
        """Run in the transaction, after the Match row has been written."""
        self.touched = False
        self.told: set[int] = set()
        """Members whose lobby must refresh, besides those whose turn began or ended."""

    def touch(self) -> None:
        """Have the change saved although it logs nothing."""
        self.touched = True

    @property
    def is_empty(self) -> bool:
        return not (self.touched or self.log or self.writes or self.columns)

    def set(self, **columns: object) -> None:
        self.columns |= columns
        vars(self.table).update({k: v for k, v in columns.items() if hasattr(self.table, k)})

    def write(self, function: Callable[..., object], /, *args: Any, **kwargs: Any) -> None:
        self.writes.append(partial(function, *args, **kwargs))

    def move(
        self,
        seat: int | None,
        move: str,
        *,
        key: str = "",
        missed: bool = False,
        ordered: bool = False,
    ) -> None:
        """Applies the rules. Raises their Refused."""
        table = self.table
        table.state, events = table.rules.apply(table.state, seat, move, self.shuffle)
        table.step = step = table.state.step
        if _is_a_play(table, seat, move):
            table.timing.plays += 1
        self.log.append(Entry(self.revision, step, self.now, events, missed))
        self.moves.append(
            {
                "step": step,
                "seat": seat,
                "move": move,
                "events": events,
                "missed": missed,
                "key": key,
                "ordered": ordered,
            }
        )

    def happen(self, code: str, **facts: object) -> None:
        self.record([event(code, None, **facts)])

    def record(self, events: list[Event], only_for: int | None = None) -> None:
        """Logs an event that is not a move."""
        step = self.table.step
        self.log.append(Entry(self.revision, step, self.now, events, only_for=only_for))
        self.write(
            TableEvent.objects.create,
            match_id=self.table.id,
            step=step,
            revision=self.revision,
            at=as_datetime(self.now),
            events=events,
            only_for=only_for,
        )

    def shuffle(self, cards: Sequence[Card]) -> Cards:
        table = self.table
        key = shuffle_key(table.seed, [seat.entropy for seat in table.seats])
        order = fair_shuffle(key, table.shuffles, cards)
        self.write(
            Talon.objects.create, match_id=table.id, number=table.shuffles, cards=" ".join(order)
        )
        table.shuffles += 1
        return order

    def member(self, seat: int) -> Member:
        return Member.objects.get(pk=self.table.members[seat])


def _is_a_play(table: Table, seat: int | None, move: str) -> bool:
    """Leaves out the moves whose number depends on how quick a member is, not on how they play."""
    if seat is None or move == table.rules.waive_move:
        return False
    return table.rules.has_turns or bool(table.seats[seat].bot)
