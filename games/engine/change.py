"""Collects the changes that make one revision of a table. saving.py writes them."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from accounts.models import Member
from accounts.prepared import prepared
from games.engine.log import ChatItem, LogItem, Update
from games.engine.table import Table
from games.engine.time.timing import as_datetime
from games.models import TableEvent
from games.rules.cards import Card, Cards
from games.rules.events import Event, Json, event
from games.rules.fair_shuffle import fair_shuffle, shuffle_key

_QUIET_HOURS = "SELECT time_zone, quiet_from, quiet_until FROM accounts_member WHERE id = %(id)s"


class Change:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.now = time.time()
        self.revision = table.revision + 1
        self.status_before, self.prompt_before = table.status, table.timing.next_prompt
        self.saved_before, self.visibility_before = table.timing.saved_at, table.visibility
        self.moves: list[Json] = []
        self.talons: list[Json] = []
        self.log: list[LogItem] = []
        self.chat: list[ChatItem] = []
        self.columns: dict[str, object] = {}
        """Match's rarely changed columns."""
        self.writes: list[Callable[[], object]] = []
        """The writes to run in the transaction, after the Match row has been written."""
        self.touched = False
        self.told: set[int] = set()
        """Members whose lobby must refresh. Saving adds those whose turn began or ended."""
        self._sleepers: dict[int, Member] = {}

    def touch(self) -> None:
        """Marks the change to be saved although it logs nothing."""
        self.touched = True

    @property
    def is_empty(self) -> bool:
        return self.is_plain and not (self.touched or self.log or self.talons)

    @property
    def is_plain(self) -> bool:
        """Whether one statement saves it."""
        return not (self.writes or self.columns)

    def as_update(self) -> Update:
        return Update(self.table, self.revision - 1, self.log, self.chat)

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
        stand_in: bool = False,
    ) -> None:
        """Applies the rules. Raises their Refused."""
        table = self.table
        table.state, events = table.rules.apply(table.state, seat, move, self.shuffle)
        table.step = step = table.state.step
        if _is_a_play(table, seat, move):
            table.timing.plays += 1
        self.log.append(LogItem(self.revision, step, self.now, events, missed, stand_in=stand_in))
        self.moves.append(
            {
                "step": step,
                "seat": seat,
                "move": move,
                "events": events,
                "missed": missed,
                "key": key,
                "ordered": ordered,
                "stand_in": stand_in,
            }
        )

    def happen(self, code: str, **facts: object) -> None:
        self.record([event(code, None, **facts)])

    def record(self, events: list[Event], only_for: int | None = None) -> None:
        """Logs an event that is not a move."""
        step = self.table.step
        self.log.append(LogItem(self.revision, step, self.now, events, only_for=only_for))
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
        self.talons.append({"number": table.shuffles, "cards": " ".join(order)})
        table.shuffles += 1
        return order

    def sleeper(self, seat: int) -> Member:
        """The seat's member, with only their time zone and quiet hours loaded."""
        member_id = self.table.members[seat]
        if member_id not in self._sleepers:
            ((zone, start, end),) = prepared(_QUIET_HOURS, {"id": member_id})
            self._sleepers[member_id] = Member(time_zone=zone, quiet_from=start, quiet_until=end)
        return self._sleepers[member_id]


def _is_a_play(table: Table, seat: int | None, move: str) -> bool:
    """Whether a move counts in `Timing.plays`. Moves that depend on a member's speed do not."""
    if seat is None or move == table.rules.waive_move:
        return False
    return table.rules.has_turns or bool(table.seats[seat].bot)
