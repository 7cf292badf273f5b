"""A member's running matches, which of them wait for the member, and which ended unseen."""

from datetime import datetime, timedelta
from math import inf
from typing import Any, NamedTuple

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from accounts.models import Member
from games.engine.reading import running_seats
from games.engine.timing import Timing, as_datetime
from games.models import ChatLine, Move, Pace, Seat, Status
from games.queries.compiled import Moment, compiled
from games.queries.glance import glance, last_move_events
from games.queries.match_rows import MatchRow, Sitter, match_row, row_columns
from games.rules.events import Json

ENDED_SHOWN_FOR = timedelta(days=14)
MOST_ENDED = 10


class Running(NamedTuple):
    match: MatchRow
    seat: int
    waits: bool
    """Whether the match waits for this member."""
    due: datetime | None
    """The member's own deadline."""
    unread: int
    """Lines of chat."""
    glance: list[str]
    """The deal, the score and the last move, in words."""
    awaited: list[Sitter]


def running_matches(member: Member) -> list[Running]:
    """Those that wait for the member come first, by soonest deadline."""
    running = []
    for seat, timing, awaited, unread, snapshot, last_move, *columns in _running(member.pk):
        match, due, waits = match_row(columns), _due(timing, seat), member.pk in awaited
        deadline = as_datetime(due) if due < inf else None
        # The snapshot and the events go no further: they hold hidden cards.
        facts = glance(match, seat, snapshot, last_move)
        sitters = [each.member for each in match.seats if each.member and each.member.pk in awaited]
        row = Running(match, seat, waits, deadline, unread or 0, facts, sitters)
        running.append((not waits, due, row))
    return [row for _, _, row in sorted(running, key=lambda entry: entry[:2])]


@compiled
def _running(member_id: int) -> QuerySet[Seat, Any]:
    unread = (
        ChatLine.objects.filter(match=OuterRef("match"), revision__gt=OuterRef("chat_seen"))
        .exclude(member=member_id)
        .exclude(hidden_from__contains=[member_id])
        .order_by()
        .values("match")
        .annotate(lines=Count("pk"))
    )
    return running_seats(member_id).values_list(
        "number",
        "match__timing",
        "match__awaited",
        Subquery(unread.values("lines")),
        "match__snapshot",
        last_move_events(),
        *row_columns("match__"),
    )


def ended_unseen(member: Member) -> list[MatchRow]:
    """Correspondence matches that have ended since the member last looked, latest first."""
    return [match_row(columns) for columns in _ended_unseen(member.pk)]


@compiled
def _ended_unseen(member_id: int) -> QuerySet[Seat, Any]:
    # Not by the match's own revision, which a rematch or a line of chat raises after the end.
    later_move = Exists(Move.objects.filter(match=OuterRef("match"), revision__gt=OuterRef("seen")))
    cancelled = Q(match__status=Status.CANCELLED, match__revision__gt=F("seen"))
    lately = Moment(lambda: timezone.now() - ENDED_SHOWN_FOR)
    seats = Seat.objects.filter(member=member_id, ended_at__gt=lately).filter(
        later_move | cancelled, match__pace=Pace.CORRESPONDENCE
    )
    return seats.order_by("-ended_at").values_list(*row_columns("match__"))[:MOST_ENDED]


def waiting_ids(member_id: int) -> list[str]:
    """The matches that wait for the member, by soonest deadline."""
    return [row[0] for row in sorted(_waiting(member_id), key=lambda row: _due(row[1], row[2]))]


@compiled
def _waiting(member_id: int) -> QuerySet[Seat, Any]:
    seats = running_seats(member_id).filter(match__awaited__contains=[member_id])
    return seats.values_list("match_id", "match__timing", "number")


def _due(timing: Json, seat: int) -> float:
    clock = Timing.load(timing).clock_of(seat)
    return clock.due if clock else inf
