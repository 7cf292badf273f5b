"""A match as lists show it, with its seats, from one row of one query. It holds no secret."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import OuterRef, Prefetch, Subquery
from django.db.models.functions import JSONArray
from django.utils import timezone
from django.utils.translation import gettext

from games.models import Fixture, Pace, Seat, Status, Visibility
from games.rules import GAMES
from games.rules.contract import Game
from games.rules.fair_shuffle import commitment


class RowMember(NamedTuple):
    pk: int
    name: str
    deleted_at: str | None
    away_until: datetime | None
    """None once the away time has ended."""

    @property
    def display_name(self) -> str:
        return gettext("Former member") if self.deleted_at else self.name


class SeatRow(NamedTuple):
    number: int
    bot: str
    place: int | None
    rating: int | None
    rating_change: int | None
    member: RowMember | None


class MatchRow(NamedTuple):
    """A match in a list. Its attributes are named as in `Match`, so a template can take either."""

    id: str
    game: str
    size: int
    pace: str
    turn_seconds: int
    practice_clock: bool
    remind_only: bool
    visibility: str
    rated: bool
    status: str
    step: int
    created_at: datetime
    ended_at: datetime | None
    night: str
    options: dict[str, Any]
    commitment: str
    tournament_name: str | None
    seats: list[SeatRow]

    @property
    def pk(self) -> str:
        return self.id

    @property
    def rules(self) -> Game[Any]:
        return GAMES[self.game]

    def get_absolute_url(self) -> str:
        return f"/matches/{self.id}/"

    def get_pace_display(self) -> str:
        return str(Pace(self.pace).label)

    def get_status_display(self) -> str:
        return str(Status(self.status).label)

    def get_visibility_display(self) -> str:
        return str(Visibility(self.visibility).label)


_STORED = [*MatchRow._fields[: MatchRow._fields.index("commitment")], "seed"]
_OF_A_SEAT = [*SeatRow._fields[:-1], "member", *(f"member__{n}" for n in RowMember._fields[1:])]


def row_columns(through: str = "") -> list[Any]:
    """The `values_list` columns for `match_row`. In a query of seats, give `through="match__"`."""
    match = OuterRef(f"{through}pk")
    fixture = Fixture.objects.filter(match=match, counts=True).order_by()
    seats = Seat.objects.filter(match=match).order_by("number")
    return [
        *(through + name for name in _STORED),
        Subquery(fixture.values("round__tournament__name")),
        ArraySubquery(seats.values(seat=JSONArray(*_OF_A_SEAT))),
    ]


def match_row(columns: Sequence[Any]) -> MatchRow:
    *facts, options, seed, tournament_name, seats = columns
    options = GAMES[facts[1]].with_defaults(options)
    seats = [_seat_row(*seat) for seat in seats]
    return MatchRow._make([*facts, options, commitment(seed), tournament_name, seats])


def _seat_row(*columns: Any) -> SeatRow:
    *facts, member_id, name, deleted_at, away = columns
    until = datetime.fromisoformat(away) if away else None
    away_until = until if until and until > timezone.now() else None
    member = RowMember(member_id, name, deleted_at, away_until) if member_id else None
    return SeatRow._make([*facts, member])


def seats_with_members() -> "Prefetch[str]":
    return Prefetch("seats", Seat.objects.select_related("member"))
