"""What everybody sees of a tournament, on its page and on the screen.

One board serves readers of every language, so the words that it keeps are lazy.
"""

from collections import Counter
from datetime import datetime
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.functional import lazy
from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from accounts.compiled import compiled_for_any
from accounts.models import Member
from games.access.matches import hidden_for
from games.catalog import CATALOG
from games.catalog.entry import HouseRule
from games.models import Entrant, Regular, TableEvent, Tournament
from games.rules import GAMES
from games.rules.contract import Game
from games.rules.options import BadSetup
from games.rules.points import points
from games.tournaments import organising
from games.tournaments.draw import ROUNDS_AHEAD, later_tables
from games.tournaments.length import expected_seconds
from games.tournaments.lifecycle import final_waits
from games.tournaments.listing import successors
from games.tournaments.notices import who_won
from games.tournaments.overview import Overview, RoundTable
from games.tournaments.plan import Plan
from games.tournaments.rounds import FEWEST_PLAYERS, time_limit
from games.tournaments.seating import Table
from games.wording.durations import rough_duration

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

PODIUM_PLACES = 3
_FORMER_MEMBER, _BOT = gettext_lazy("Former member"), gettext_lazy("Plain bot")
_CUT_SHORT = {
    "time_up": gettext_lazy("Time was up"),
    "only_bots_left": gettext_lazy("Only bots were left"),
    "nobody_returned": gettext_lazy("Nobody came back"),
}
_REMOVED = pgettext_lazy("in the standings", "removed")
_BY_FINAL = pgettext_lazy("in the standings", "final")
_HAS_LEFT = pgettext_lazy("in the standings", "has left")
_SITTING_OUT = gettext_lazy("sitting out")


class Player(NamedTuple):
    id: int
    name: "StrOrPromise"
    face: str | None
    is_guest: bool
    here: bool


class StandingRow(NamedTuple):
    id: int
    place: int
    name: "StrOrPromise"
    face: str | None
    points: float
    played: int
    firsts: int
    going: int
    """Matches that have yet to end."""
    note: "StrOrPromise"
    """Why they play no more, or that the final placed them."""
    removed: bool


class Chair(NamedTuple):
    id: int | None
    name: "StrOrPromise"
    points: float | None
    won: bool


class TableRow(NamedTuple):
    match_id: str
    number: int
    status: str
    is_going: bool
    is_scored: bool
    chairs: list[Chair]
    cut_short: "StrOrPromise"
    """Why the match ended as it stood, if it did."""


class Board:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament, self.overview = tournament, Overview(tournament)
        self.now = timezone.now()
        self.made = len(self.overview.rounds)
        self.last = self.overview.rounds[-1] if self.made else None
        self.is_planned = tournament.status == Tournament.Status.PLANNED
        self.is_running = tournament.status == Tournament.Status.RUNNING
        self.check_in_is_open = tournament.check_in_is_open(self.now)
        self.rounds_to_come = not tournament.is_over and self.made < tournament.last_round
        self.next_round_at = self.overview.start_of(self.made + 1)
        self.can_add_round = organising.can_add_round(tournament, self.made)
        self.can_drop_round = organising.can_drop_round(tournament, self.made)
        self.games = [GAMES[key] for key in dict.fromkeys(tournament.games)]
        self.is_dealt_ahead = self.last is not None and bool(
            hidden_for(self.last.started_at.timestamp())
        )
        self._tables: dict[int, list[TableRow]] = {}
        self._by_player: dict[int, dict[int | None, TableRow]] = {}
        self._rounds: dict[int, dict[str, object]] = {}
        self.edition = self._edition()

    def __eq__(self, other: object) -> bool:
        """Boards that show the same are equal, so that a feed does not send it again."""
        return isinstance(other, Board) and self.edition == other.edition

    def __hash__(self) -> int:
        return hash(self.edition)

    def _edition(self) -> tuple[object, ...]:
        tournament = self.tournament
        changes = tournament.revision, tournament.weekly, tournament.stuck_since
        by_the_clock = self.check_in_is_open, self.is_dealt_ahead, self.lacks_players()
        players = len(self.overview.entered), len(self.overview.present), self.tables_going()
        return *changes, *by_the_clock, *players, self.time_limit

    def length(self) -> str:
        return rough_duration(expected_seconds(Plan.of(self.tournament)))

    def house_rules(self) -> list[tuple[Game[Any], list[HouseRule]]]:
        options = self.tournament.options
        try:
            return [(game, CATALOG[game.key].house_rules(options[game.key])) for game in self.games]
        except BadSetup:  # It gets stuck on them, and its page must still say so.
            return []

    @cached_property
    def successors(self) -> list[Tournament]:
        return successors(self.tournament)

    @cached_property
    def regulars(self) -> set[int]:
        """Who is invited to each week, while there are weeks to stay away from."""
        if not self.tournament.weekly or self.tournament.is_over:
            return set()
        regulars = Regular.objects.filter(series=self.tournament.series_id, has_left=False)
        return set(regulars.values_list("member", flat=True))

    @cached_property
    def time_limit(self) -> datetime | None:
        return time_limit(self.tournament, self.last) if self.last else None

    def in_a_round(self) -> bool:
        return self.is_running and self.last is not None and not self.last.ended_at

    def has_enough(self) -> bool:
        finalists = self.overview.finalists
        return len(self.overview.present if finalists is None else finalists) >= FEWEST_PLAYERS

    @cached_property
    def final_waits(self) -> bool:
        return self.overview.final_is_next and final_waits(self.tournament)

    def takes_newcomers(self) -> bool:
        return self.rounds_to_come and not self.overview.final_is_next

    def finalists(self) -> str:
        finalists = self.overview.finalists or ()
        return ", ".join(str(row.name) for row in self.standings if row.id in finalists)

    def lacks_players(self) -> bool:
        return bool(self.next_round_at and self.next_round_at <= self.now) and not self.has_enough()

    def next_round(self) -> dict[str, object]:
        return self.round(self.made + 1)

    def last_round(self) -> dict[str, object]:
        return self.round(self.made)

    def last_tables(self) -> list[TableRow]:
        return self.tables_of(self.made)

    def tables_going(self) -> int:
        return len(self.overview.going)

    @cached_property
    def sitting(self) -> dict[int | None, list[tuple[int, str, int]]]:
        """By member, the tables where they are playing: the round, the match and its number."""
        found: dict[int | None, list[tuple[int, str, int]]] = {}
        for number, table in self.overview.going:
            for seat in table.seats:
                found.setdefault(seat.member_id, []).append((number, table.match_id, table.number))
        return found

    @cached_property
    def field(self) -> list[Player]:
        here = self.overview.present if self.tournament.is_evening else ()
        members = (each.member for each in self.overview.entered)
        return [Player(m.pk, _name_of(m), m.face, m.is_guest, m.pk in here) for m in members]

    @cached_property
    def unanswered(self) -> int:
        states = Counter(each.state for each in self.overview.entrants.values())
        return states[Entrant.State.INVITED]

    @cached_property
    def standings(self) -> list[StandingRow]:
        overview = self.overview
        return [
            StandingRow(
                line.player,
                line.place,
                self.name(line.player),
                overview.member(line.player).face,
                _rounded(line.points),
                line.played,
                line.firsts,
                len(self.sitting.get(line.player, ())),
                self._note(line.player),
                removed=line.player in overview.removed,
            )
            for line in overview.standings
        ]

    @cached_property
    def placed(self) -> dict[int, StandingRow]:
        return {row.id: row for row in self.standings if row.played and not row.removed}

    def podium(self) -> list[tuple[int, list[StandingRow]]]:
        placed = [row for row in self.placed.values() if row.place <= PODIUM_PLACES]
        places = sorted({row.place for row in placed})
        return [(place, [row for row in placed if row.place == place]) for place in places]

    def verdict(self) -> str:
        return who_won(str(row.name) for row in self.placed.values() if row.place == 1)

    @cached_property
    def later_tables(self) -> dict[int, list[Table]]:
        return later_tables(self.overview)

    @cached_property
    def later_rounds(self) -> list[int]:
        """The next few rounds, and the last."""
        last = self.tournament.last_round
        return [
            number
            for number in range(self.made + 1, last + 1)
            if self.rounds_to_come and (number <= self.made + ROUNDS_AHEAD or number == last)
        ]

    def round(self, number: int) -> dict[str, object]:
        if number not in self._rounds:
            tournament = self.tournament
            made = self.overview.rounds[number - 1] if number <= self.made else None
            is_final = made.is_final if made else number > tournament.round_count
            self._rounds[number] = {
                "number": number,
                "title": _title(number, tournament.round_count, is_final),
                "game": GAMES[made.game if made else tournament.game_of(number)].name,
                "starts_at": made.started_at if made else self.overview.start_of(number),
            }
        return self._rounds[number]

    def tables_of(self, number: int) -> list[TableRow]:
        if number not in self._tables:
            tables = self.overview.tables_of(number)
            codes = dict(_end_codes(self.overview.rounds[number - 1].pk))
            self._tables[number] = [
                self._table_row(table, codes.get(table.match_id, "") if table.is_scored else "")
                for table in tables
            ]
        return self._tables[number]

    def tables_by_player(self, number: int) -> dict[int | None, TableRow]:
        if number not in self._by_player:
            tables = self.tables_of(number)
            self._by_player[number] = {chair.id: row for row in tables for chair in row.chairs}
        return self._by_player[number]

    def name(self, member_id: int | None) -> "StrOrPromise":
        return _name_of(self.overview.member(member_id)) if member_id else _BOT

    def _table_row(self, table: RoundTable, end_code: str) -> TableRow:
        places = [seat.place or 0 for seat in table.seats]
        chairs = [
            Chair(
                member_id,
                self.name(member_id),
                _rounded(Fraction(0) if stood_in else points(place, places))
                if place and member_id and table.counts
                else None,
                won=place == 1,
            )
            for member_id, place, stood_in in sorted(table.seats, key=lambda seat: seat.place or 0)
        ]
        state = table.status, table.is_going, table.is_scored
        return TableRow(table.match_id, table.number, *state, chairs, _CUT_SHORT.get(end_code, ""))

    def _note(self, member_id: int) -> "StrOrPromise":
        overview = self.overview
        if member_id in overview.removed:
            return _REMOVED
        if member_id in overview.placed_by_final:
            return _BY_FINAL
        if not self.is_running or member_id in overview.present:
            return ""
        left = overview.entrants[member_id].state == Entrant.State.LEFT
        return _HAS_LEFT if left else _SITTING_OUT


@compiled_for_any
def _end_codes(round_id: int) -> QuerySet[TableEvent, Any]:
    events = TableEvent.objects.filter(
        match__fixture__round=round_id, events__0__public__code__in=list(_CUT_SHORT)
    )
    return events.values_list("match", "events__0__public__code")


def _name_of(member: Member) -> "StrOrPromise":
    return _FORMER_MEMBER if member.deleted_at else member.name


def _title_now(number: int, count: int, is_final: bool) -> str:
    if is_final:
        return gettext("The final")
    return gettext("Round %(number)d of %(count)d") % {"number": number, "count": count}


_title = lazy(_title_now, str)


def _rounded(value: Fraction) -> float:
    return float(round(value, 1))
