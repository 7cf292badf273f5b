"""A tournament's state, derived from its rows and its matches."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from fractions import Fraction
from functools import cached_property
from itertools import takewhile
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.compiled import compiled, compiled_for_any
from accounts.models import Member
from games.engine.reading import read_table
from games.models import Entrant, Fixture, Move, Round, Seat, Status, TableEvent, Tournament
from games.results.standings import Result, Total, standings
from games.rules import GAMES
from games.rules.notation import LEAVE
from games.tournaments.ranking import leaders, ranked


class Sitting(NamedTuple):
    member_id: int | None
    place: int | None
    stood_in: bool = False


@dataclass
class RoundTable:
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

    @property
    def result(self) -> Result:
        """A seat that the stand-in mostly played counts as a bot's."""
        return [(None if seat.stood_in else seat.member_id, seat.place or 0) for seat in self.seats]


class Summed(NamedTuple):
    """What the rounds up to `number` came to, so that their seats need not be read again."""

    number: int
    lines: list[Total]
    seated: list[int]


class Overview:
    """A tournament's entrants, rounds and standings. Each is read on first use, with one query."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament

    @cached_property
    def entrants(self) -> dict[int, Entrant]:
        """The entrants by member id, in order of joining, including those who have left."""
        return {entrant.member_id: entrant for entrant in _entrants(self.tournament.pk)}

    @cached_property
    def entered(self) -> list[Entrant]:
        return [each for each in self.entrants.values() if each.state == Entrant.State.ENTERED]

    @cached_property
    def rounds(self) -> list[Round]:
        return _rounds(self.tournament.pk)

    @cached_property
    def tables(self) -> dict[int, list[RoundTable]]:
        """Every round's tables, by its number. This grows with the rounds, so pages avoid it."""
        return self._read_tables(self.rounds)

    def tables_of(self, number: int) -> list[RoundTable]:
        if number in self._recent:
            return self._recent[number]
        return self._read_tables([self.rounds[number - 1]])[number]

    @cached_property
    def going(self) -> list[tuple[int, RoundTable]]:
        """The tables that are still playing, each with its round's number."""
        recent = sorted(self._recent.items())
        return [(number, table) for number, tables in recent for table in tables if table.is_going]

    def sum_up(self) -> None:
        """Stores the totals of the ordinary rounds that have ended with none open before them."""
        ended = list(takewhile(lambda each: each.ended_at and not each.is_final, self.rounds))
        if new := ended[self._summed.number :]:
            tables = [table for each in new for table in self._recent[each.number]]
            results = [table.result for table in tables if table.is_scored]
            totals = {
                "lines": [
                    [line.player, *line.points.as_integer_ratio(), line.played, line.firsts]
                    for line in standings((), results, self._summed.lines)
                ],
                "seated": sorted(_members_at(tables).union(self._summed.seated)),
            }
            Round.objects.filter(pk=new[-1].pk).update(totals=totals)

    @cached_property
    def _summed(self) -> Summed:
        found = _last_totals(self.tournament.pk, len(self.rounds)) if self.rounds else []
        if not found:
            return Summed(0, [], [])
        ((number, totals),) = found
        lines = [
            Total(pk, Fraction(over, under), *rest) for pk, over, under, *rest in totals["lines"]
        ]
        return Summed(number, lines, totals["seated"])

    @cached_property
    def _recent(self) -> dict[int, list[RoundTable]]:
        """The tables of the last round, and of those that are not summed."""
        return self._read_tables(self.rounds[self._summed.number :] or self.rounds[-1:])

    @cached_property
    def _seated(self) -> set[int]:
        """Who has sat at any table."""
        return set(self._summed.seated).union(*map(_members_at, self._recent.values()))

    @staticmethod
    def _read_tables(rounds: list[Round]) -> dict[int, list[RoundTable]]:
        rows = _sittings({each.pk for each in rounds})
        tables: dict[int, list[RoundTable]] = defaultdict(list)
        for round_number, match_id, number, status, counts, member_id, place, stood_in in rows:
            of_round = tables[round_number]
            if not of_round or of_round[-1].match_id != match_id:
                of_round.append(RoundTable(match_id, number, status, counts))
            of_round[-1].seats.append(Sitting(member_id, place, stood_in))
        return tables

    @cached_property
    def standings(self) -> list[Total]:
        players = [entrant.member_id for entrant in self.entered]
        final = [table.result for table in self._final_tables if table.is_scored]
        carried = self._summed.lines
        since = _results(self.rounds[self._summed.number :], self._recent)
        if self.tournament.by_points_alone:
            return standings(players, since + final, carried)
        return ranked(players, since, final, self.placed_by_final, self.removed, carried)

    @cached_property
    def removed(self) -> set[int]:
        """The members who are listed last, and can win nothing."""
        if self.tournament.by_points_alone:
            return set()
        return {pk for pk, each in self.entrants.items() if each.state == Entrant.State.REMOVED}

    @property
    def placed(self) -> list[Total]:
        """The lines of those who have a result, and have not been removed."""
        return [line for line in self.standings if line.played and line.player not in self.removed]

    @cached_property
    def placed_by_final(self) -> set[int]:
        """The final's players, once it has a result."""
        decides = any(table.is_scored for table in self._final_tables)
        if not decides or self.tournament.by_points_alone:
            return set()
        return _members_at(self._final_tables) - self.removed

    @property
    def final_is_next(self) -> bool:
        tournament = self.tournament
        all_made = len(self.rounds) == tournament.round_count
        return tournament.final and all_made and not tournament.is_over

    @cached_property
    def finalists(self) -> set[int] | None:
        """Who plays the final, or would if it began now. None until the other matches are over."""
        if self._final_tables:
            return _members_at(self._final_tables)
        return self.leaders_among(self.present) if self._only_final_is_left else None

    def in_final(self, member_id: int | None) -> bool | None:
        """None until that is known, and for somebody who is not taking part."""
        entrant = self.entrants.get(member_id or 0)
        if self.finalists is None or not entrant or entrant.state != Entrant.State.ENTERED:
            return None
        return member_id in self.finalists

    def leaders_among(self, players: set[int]) -> set[int]:
        """Whom of these the final would seat. Nobody comes straight in to a final."""
        tournament, able = self.tournament, players & self._seated
        places = {line.player: line.place for line in self.standings if line.player in able}
        allowed = GAMES[tournament.game_of(tournament.last_round)].seats
        seats = min(max(tournament.table_size, allowed[0]), allowed[-1])
        return leaders(
            places, _results(self.rounds, self.tables), seats, allowed[-1], tournament.pk
        )

    def has_round_for(self, member_id: int) -> bool:
        """Whether a round is left that the member could play, if they entered and were there."""
        if not self.final_is_next:
            return not self.tournament.is_over and len(self.rounds) < self.tournament.last_round
        if member_id not in self._seated or not self._only_final_is_left:
            return member_id in self._seated
        if member_id in self.present:
            return bool(self.in_final(member_id))
        return member_id in self.leaders_among(self.present | {member_id})

    @property
    def _only_final_is_left(self) -> bool:
        return self.final_is_next and not self.going

    @property
    def _final_tables(self) -> list[RoundTable]:
        last = self.rounds[-1] if self.rounds else None
        return self._recent[last.number] if last and last.is_final else []

    @cached_property
    def left_out(self) -> set[int]:
        """The members of an evening who stopped playing, and have not checked in since."""
        members = {each.member_id for each in self.entered if each.left_out}
        if self.tournament.is_evening and self.rounds and not self.rounds[-1].ended_at:
            for member_id, at in _forfeits(self.rounds[-1]) + _gone(self.rounds[-1]):
                entrant = self.entrants.get(member_id or 0)
                if entrant and entrant.checked_in_at and entrant.checked_in_at < at:
                    members.add(entrant.member_id)
        return members

    @cached_property
    def present(self) -> set[int]:
        """The members whom a round would seat now."""
        if not self.tournament.is_evening:
            return {each.member_id for each in self.entered}
        counts, now = self.tournament.check_in_counts, timezone.now()
        here = {each.member_id for each in self.entered if counts(each.checked_in_at, now)}
        return here - self.left_out

    @property
    def seatings(self) -> list[list[list[int | None]]]:
        """Who sat at each table of each round."""
        return [
            [[seat.member_id for seat in table.seats] for table in self.tables[each.number]]
            for each in self.rounds
        ]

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
        return tournament.gaps_after(tournament.next_round_at, ahead)


def _results(rounds: list[Round], tables: dict[int, list[RoundTable]]) -> list[Result]:
    """The results of these rounds, apart from a final."""
    ordinary = (tables[each.number] for each in rounds if not each.is_final)
    return [table.result for of_round in ordinary for table in of_round if table.is_scored]


@compiled_for_any
def _entrants(tournament_id: str) -> QuerySet[Entrant]:
    entrants = Entrant.objects.filter(tournament=tournament_id).select_related("member")
    return entrants.order_by("joined_at", "pk")


@compiled_for_any
def _rounds(tournament_id: str) -> QuerySet[Round]:
    return Round.objects.filter(tournament=tournament_id).defer("totals")


@compiled_for_any
def _last_totals(tournament_id: str, up_to: int) -> QuerySet[Round, Any]:
    summed = Round.objects.filter(tournament=tournament_id, totals__isnull=False, number__lte=up_to)
    return summed.order_by("-number").values_list("number", "totals")[:1]


@compiled
def _sittings(round_ids: Collection[int]) -> QuerySet[Seat, Any]:
    seats = Seat.objects.filter(match__fixture__round__in=round_ids)
    return seats.order_by("match__fixture__number", "number").values_list(
        "match__fixture__round__number",
        "match_id",
        "match__fixture__number",
        "match__status",
        "match__fixture__counts",
        "member_id",
        "place",
        "stood_in",
    )


def _members_at(tables: list[RoundTable]) -> set[int]:
    return {seat.member_id for table in tables for seat in table.seats if seat.member_id}


def _forfeits(round_: Round) -> list[tuple[int | None, datetime]]:
    """Who missed so many turns that they lost their seat or the match was cancelled, and when."""
    found = [
        (Seat.objects.get(match=match_id, number=seat or 0).member_id, at)
        for match_id, seat, at in _forfeiting_moves(round_.pk)
    ]
    for match_id, ended_at in _cancelled(round_.pk):
        table, at = read_table(match_id).table, ended_at or round_.started_at
        wait = table.rules.wait(table.state)
        found += [
            (seat.member_id, at)
            for number, seat in enumerate(table.seats)
            if seat.state.missed >= table.misses_to_forfeit
            or (wait.kind == "ready" and number in wait.seats)
        ]
    return found


@compiled_for_any
def _forfeiting_moves(round_id: int) -> QuerySet[Move, Any]:
    moves = Move.objects.filter(match__fixture__round=round_id, move=LEAVE, missed=True)
    return moves.values_list("match", "seat", "at")


@compiled_for_any
def _cancelled(round_id: int) -> QuerySet[Fixture, Any]:
    cancelled = Fixture.objects.filter(round=round_id, match__status=Status.CANCELLED)
    return cancelled.values_list("match", "match__ended_at")


def _gone(round_: Round) -> list[tuple[int | None, datetime]]:
    """Who left a friendly match and never came back to it, and when it ended.

    A member who stepped away only near the end is not among them.
    """
    found = []
    for match_id, ended_at in _ended_short_handed(round_.pk):
        table = read_table(match_id).table
        for seat in table.seats:
            state = seat.state
            stalled = state.missed >= table.misses_to_forfeit
            if state.never_returned or stalled or (state.stand_in and seat.stood_in):
                found.append((seat.member_id, ended_at or round_.started_at))
    return found


@compiled_for_any
def _ended_short_handed(round_id: int) -> QuerySet[Fixture, Any]:
    events = TableEvent.objects.filter(match=OuterRef("match"))
    waited = Exists(events.filter(events__0__public__code="waiting"))
    stood_in = Exists(Seat.objects.filter(match=OuterRef("match"), stood_in=True))
    fixtures = Fixture.objects.filter(Q(waited) | Q(stood_in), round=round_id)
    return fixtures.exclude(match__ended_at=None).values_list("match", "match__ended_at")
