"""What a tournament's page and its big screen show to one viewer."""

from datetime import datetime
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.formats import number_format
from django.utils.translation import gettext

from accounts.links import club_link
from accounts.models import Member
from accounts.notices import outbox
from games.catalog import CATALOG
from games.catalog.entry import HouseRule
from games.models import Entrant, Tournament, Visibility
from games.models.tournaments import CHECK_IN_OPENS
from games.rules import GAMES
from games.rules.contract import Game
from games.rules.points import points
from games.tournaments import organising
from games.tournaments.entering import is_open_to_guests
from games.tournaments.length import expected_seconds
from games.tournaments.notices import who_won
from games.tournaments.overview import Overview, Played
from games.tournaments.plan import Plan
from games.tournaments.rounds import FEWEST_PLAYERS, time_limit
from games.wording.durations import rough_duration

PODIUM_PLACES = 3


class Row(NamedTuple):
    place: int
    member: Member
    points: str
    played: int
    firsts: int
    going: int
    """Matches that have yet to end."""
    absent: bool
    yours: bool


class Chair(NamedTuple):
    name: str
    points: str
    won: bool
    yours: bool


class TableRow(NamedTuple):
    table: Played
    chairs: list[Chair]
    yours: bool
    may_open: bool


class Board:
    def __init__(self, tournament: Tournament, viewer: object) -> None:
        self.tournament, self.overview = tournament, Overview(tournament)
        self.viewer = viewer if isinstance(viewer, Member) else None
        self.viewer_id = self.viewer.pk if self.viewer else 0
        self.now = timezone.now()
        self.link = club_link(tournament.get_absolute_url())
        self.runs_it = tournament.is_run_by(viewer)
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
        self.open_to_guests = is_open_to_guests(tournament)

    def length(self) -> str:
        return rough_duration(expected_seconds(Plan.of(self.tournament)))

    def house_rules(self) -> list[tuple[Game[Any], list[HouseRule]]]:
        options = self.tournament.options
        return [(game, CATALOG[game.key].house_rules(options[game.key])) for game in self.games]

    def following(self) -> Tournament | None:
        """Its link is a key to it, so it is shown only where it is no more secret than this one."""
        reach = {Visibility.PUBLIC, self.tournament.visibility}
        following = Tournament.objects.filter(previous=self.tournament).first()
        invited = following and following.entrants.filter(member=self.viewer_id).exists()
        shown = following and (following.visibility in reach or invited or self.runs_it)
        return following if shown else None

    def check_in_opens_at(self) -> datetime | None:
        starts_at = self.tournament.starts_at
        waiting = self.is_planned and self.tournament.is_evening and not self.check_in_is_open
        return starts_at - CHECK_IN_OPENS if starts_at and waiting else None

    def time_limit(self) -> datetime | None:
        return time_limit(self.tournament, self.last) if self.last else None

    def in_a_round(self) -> bool:
        return self.is_running and self.last is not None and not self.last.ended_at

    def has_enough(self) -> bool:
        return len(self.overview.present) >= FEWEST_PLAYERS

    def lacks_players(self) -> bool:
        return bool(self.next_round_at and self.next_round_at <= self.now) and not self.has_enough()

    def next_round(self) -> dict[str, object]:
        return self._round(self.made + 1)

    def tables_going(self) -> int:
        return sum(table.is_going for table in self.overview.all_tables)

    @cached_property
    def you(self) -> str:
        """A state of Entrant, or for one who is entered, "present" or "left_out" if that is so."""
        entrant = self.overview.entrants.get(self.viewer_id)
        if entrant is None or entrant.state != Entrant.State.ENTERED:
            return entrant.state if entrant else ""
        if self.viewer_id in self.overview.left_out:
            return "left_out"
        here = self.tournament.is_evening and self.viewer_id in self.overview.present
        return "present" if here else "entered"

    def is_entered(self) -> bool:
        return self.you in ("entered", "present", "left_out")

    def is_unreachable(self) -> bool:
        return self.viewer is not None and not outbox.can_reach(self.viewer)

    def your_tables(self) -> list[tuple[int, Played]]:
        return [
            (number, table)
            for number, tables in sorted(self.overview.tables.items())
            for table in tables
            if table.is_going and self._is_yours(table)
        ]

    def field(self) -> list[tuple[Member, bool]]:
        """Who is entered, and whether they have checked in."""
        here = self.overview.present if self.tournament.is_evening else ()
        return [(each.member, each.member_id in here) for each in self.overview.entered]

    @cached_property
    def standings(self) -> list[Row]:
        overview = self.overview
        going = [
            s.member_id for table in overview.all_tables if table.is_going for s in table.seats
        ]
        return [
            Row(
                line.place,
                overview.member(line.player),
                _number(line.points),
                line.played,
                line.firsts,
                going.count(line.player),
                absent=self.is_running and line.player not in overview.present,
                yours=line.player == self.viewer_id,
            )
            for line in overview.standings
        ]

    def your_row(self) -> Row | None:
        return next((row for row in self.standings if row.yours and row.played), None)

    def podium(self) -> list[tuple[int, list[Row]]]:
        placed = [row for row in self.standings if row.played and row.place <= PODIUM_PLACES]
        places = sorted({row.place for row in placed})
        return [(place, [row for row in placed if row.place == place]) for place in places]

    def verdict(self) -> str:
        return who_won(str(row.member) for row in self.standings if row.played and row.place == 1)

    @cached_property
    def rounds(self) -> list[dict[str, object]]:
        """Those that have begun, latest first, each with the viewer's table on top."""
        return [
            self._round(each.number)
            | {
                "ended": each.ended_at is not None,
                "tables": sorted(
                    map(self._table_row, self.overview.tables[each.number]),
                    key=lambda row: not row.yours,
                ),
            }
            for each in reversed(self.overview.rounds)
        ]

    def later_rounds(self) -> list[dict[str, object]]:
        numbers = range(self.made + 1, self.tournament.last_round + 1)
        return [self._round(number) for number in numbers if self.rounds_to_come]

    def _round(self, number: int) -> dict[str, object]:
        tournament = self.tournament
        made = self.overview.rounds[number - 1] if number <= self.made else None
        is_final = made.is_final if made else number > tournament.round_count
        title = gettext("Round %(number)d of %(count)d")
        facts = {"number": number, "count": tournament.round_count}
        return {
            "number": number,
            "title": gettext("The final") if is_final else title % facts,
            "is_final": is_final,
            "game": GAMES[made.game if made else tournament.game_of(number)],
            "starts_at": made.started_at if made else self.overview.start_of(number),
        }

    def _table_row(self, table: Played) -> TableRow:
        places = [seat.place or 0 for seat in table.seats]
        chairs = [
            Chair(
                str(self.overview.member(member_id)) if member_id else gettext("Plain bot"),
                _number(points(place, places)) if place and member_id and table.counts else "",
                won=place == 1,
                yours=member_id == self.viewer_id,
            )
            for member_id, place in sorted(table.seats, key=lambda seat: seat.place or 0)
        ]
        yours = self._is_yours(table)
        return TableRow(table, chairs, yours, yours or self.tournament.visibility != "private")

    def _is_yours(self, table: Played) -> bool:
        return any(seat.member_id == self.viewer_id for seat in table.seats)


def _number(value: Fraction) -> str:
    rounded = round(value, 1)
    return number_format(float(rounded), decimal_pos=int(rounded.denominator > 1))
