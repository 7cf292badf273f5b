"""Plays a demo match through the real actions, at full speed, with a simulated clock."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from random import Random

from django.db.models import Case, When

from games.access.caller import Caller
from games.bots.pace import pause
from games.engine.bots import choice_of
from games.engine.fixed_order import asked_now
from games.engine.reading import read_table
from games.engine.table import Table
from games.engine.time.clocks import COUNT
from games.engine.time.deadlines import hurry
from games.models import Match, Move, Seat, Status, TableEvent
from games.refusals import Refusal
from games.rules.contract import Wait
from games.seeding.plan import DemoMember
from games.tables.play import make_move

TOO_LATE_TO_STOP = 0.35
"""In a race, a play that comes this soon after the table changed is sent as it was planned."""
BY_CORRESPONDENCE = (300, 7200)


class Staging:
    def __init__(self, table: Table, players: Mapping[int, DemoMember], chance: Random) -> None:
        """`players` maps each member's id to their demo settings."""
        self.table, self.players, self.chance = table, players, chance
        self.now = 0.0
        self.times = {table.revision: 0.0}
        """The simulated seconds since the start, by revision."""
        self.due: dict[int, float] = {}
        self.aimed: dict[int, str] = {}

    def play(self, moves: int | None) -> None:
        """Plays to the end, or until `moves` moves are made and only the host is awaited."""
        while wait := self.table.wait:
            if moves is not None and self.table.step >= moves and wait.seats == (0,):
                return
            self._next_move(wait)
            self.times[self.table.revision] = self.now

    def backdate(self, end: datetime) -> None:
        """Rewrites the match's times, so that its latest move came at `end`."""
        start, match_id = end - timedelta(seconds=self.now), self.table.id
        times = [
            When(revision=revision, then=start + timedelta(seconds=seconds))
            for revision, seconds in self.times.items()
        ]
        for log in (Move.objects, TableEvent.objects):
            log.filter(match=match_id).update(at=Case(*times, default=start))
        ended_at = end if self.table.status == Status.FINISHED else None
        Seat.objects.filter(match=match_id).update(ended_at=ended_at)
        Match.objects.filter(pk=match_id).update(
            created_at=start, started_at=start, ended_at=ended_at
        )

    def _next_move(self, wait: Wait) -> None:
        table = self.table
        if self.aimed:
            # This move was chosen before the last one, so it is refused if its target is now
            # covered.
            seat, move = self.aimed.popitem()
        elif wait.seats:
            asked = asked_now(table, wait)
            self.due = {s: self.due.get(s) or self.now + self._pause(s, wait) for s in asked}
            seat = min(self.due, key=self.due.__getitem__)
            move = self._choice(seat) if seat in table.own_players else ""
        else:
            self.now, self.due = self.now + COUNT, {}
            self.table = hurry(table.id)
            return
        self.now = self.due.pop(seat)
        racing = table.members.keys() & self.due.keys() if wait.kind == "race" else ()
        self.aimed = {other: self._choice(other) for other in racing if self._is_hasty(other)}
        self.table = self._send(seat, move) if move else hurry(table.id)

    def _is_hasty(self, seat: int) -> bool:
        return self.due[seat] < self.now + TOO_LATE_TO_STOP

    def _choice(self, seat: int) -> str:
        return choice_of(self.players[self.table.members[seat]].plays_like, self.table, seat).move

    def _pause(self, seat: int, wait: Wait) -> float:
        table = self.table
        if table.by_correspondence:
            return self.chance.uniform(*BY_CORRESPONDENCE)
        caller = self.players.get(table.members.get(seat, 0))
        speed = caller.speed if caller else table.seats[seat].speed
        # People's pauses vary more than bots' do.
        return pause(wait, speed, self.chance) * self.chance.lognormvariate(0.1, 0.35)

    def _send(self, seat: int, move: str) -> Table:
        table = self.table
        try:
            return make_move(table.id, Caller(table.members[seat]), move, table.step)
        except Refusal as refusal:
            if refusal.code != "covered":
                raise
        return read_table(table.id).table
