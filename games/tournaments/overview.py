"""A tournament as its rows and its matches tell it. Standings are never stored."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property
from typing import NamedTuple

from accounts.models import Member
from games.engine.reading import read_table
from games.models import Entrant, Move, Round, Seat, Status, Tournament
from games.rules.notation import LEAVE
from games.tournaments.scoring import Line, standings


class Sitting(NamedTuple):
    member_id: int | None
    place: int | None


@dataclass
class Played:
    """One table of a round."""

    match_id: str
    number: int
    status: str
    counts: bool
    seats: list[Sitting] = field(default_factory=list)

    @property
    def is_going(self) -> bool:
        return self.counts and self.status == Status.PLAYING

    @property
    def is_scored(self) -> bool:
        return self.counts and self.status == Status.FINISHED


class Overview:
    """Each part is read when it is first used, with one query."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament

    @cached_property
    def entrants(self) -> dict[int, Entrant]:
        """By member, in the order in which they came, including those who have left."""
        rows = self.tournament.entrants.select_related("member").order_by("joined_at", "pk")
        return {entrant.member_id: entrant for entrant in rows}

    @cached_property
    def entered(self) -> list[Entrant]:
        return [each for each in self.entrants.values() if each.state == Entrant.State.ENTERED]

    @cached_property
    def rounds(self) -> list[Round]:
        return list(self.tournament.rounds.all())

    @cached_property
    def tables(self) -> dict[int, list[Played]]:
        """By the number of their round."""
        seats = Seat.objects.filter(match__fixture__round__tournament=self.tournament)
        rows = seats.order_by("match__fixture__number", "number").values_list(
            "match__fixture__round__number",
            "match_id",
            "match__fixture__number",
            "match__status",
            "match__fixture__counts",
            "member_id",
            "place",
        )
        tables: dict[int, list[Played]] = defaultdict(list)
        for round_number, match_id, number, status, counts, member_id, place in rows:
            of_round = tables[round_number]
            if not of_round or of_round[-1].match_id != match_id:
                of_round.append(Played(match_id, number, status, counts))
            of_round[-1].seats.append(Sitting(member_id, place))
        return tables

    @property
    def all_tables(self) -> list[Played]:
        return [table for number in sorted(self.tables) for table in self.tables[number]]

    @cached_property
    def standings(self) -> list[Line]:
        results = [
            [(seat.member_id, seat.place or 0) for seat in table.seats]
            for table in self.all_tables
            if table.is_scored
        ]
        return standings((entrant.member_id for entrant in self.entered), results)

    @cached_property
    def left_out(self) -> set[int]:
        """The members of an evening who forfeited, and have not checked in since."""
        members = {each.member_id for each in self.entered if each.left_out}
        if self.tournament.is_evening and self.rounds and not self.rounds[-1].ended_at:
            for member_id, at in _forfeits(self.rounds[-1]):
                entrant = self.entrants.get(member_id or 0)
                if entrant and entrant.checked_in_at and entrant.checked_in_at < at:
                    members.add(entrant.member_id)
        return members

    @cached_property
    def present(self) -> set[int]:
        """The members whom a round would seat now."""
        return {
            each.member_id
            for each in self.entered
            if not self.tournament.is_evening
            or (each.checked_in_at and each.member_id not in self.left_out)
        }

    def member(self, member_id: int) -> Member:
        return self.entrants[member_id].member

    def start_of(self, number: int) -> datetime | None:
        """When a round that is yet to be made is due, if that is known."""
        tournament, ahead = self.tournament, number - len(self.rounds) - 1
        if (
            tournament.next_round_at is None
            or tournament.paused
            or (ahead and tournament.is_evening)
        ):
            return None
        return tournament.next_round_at + timedelta(seconds=ahead * tournament.gap_seconds)


def _forfeits(round_: Round) -> list[tuple[int | None, datetime]]:
    """Who missed so many turns that they lost their seat or the match was cancelled, and when."""
    seats = Seat.objects.filter(match__fixture__round=round_)
    moves = Move.objects.filter(match__fixture__round=round_, move=LEAVE, missed=True)
    found = [
        (seats.get(match=match_id, number=seat or 0).member_id, at)
        for match_id, seat, at in moves.values_list("match", "seat", "at")
    ]
    cancelled = round_.fixtures.filter(match__status=Status.CANCELLED)
    for match_id, ended_at in cancelled.values_list("match", "match__ended_at"):
        table, at = read_table(match_id).table, ended_at or round_.started_at
        wait = table.rules.wait(table.state)
        found += [
            (seat.member_id, at)
            for number, seat in enumerate(table.seats)
            if seat.state.missed >= table.misses_to_forfeit
            or (wait.kind == "ready" and number in wait.seats)
        ]
    return found
