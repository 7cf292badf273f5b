"""A member's running matches, which of them wait for the member, and which ended unseen."""

from datetime import datetime, timedelta
from math import inf
from typing import NamedTuple

from django.db.models import Count, Exists, F, OuterRef, Q, Subquery
from django.utils import timezone

from accounts.models import Member
from games.engine.reading import running_seats
from games.engine.timing import Timing, as_datetime
from games.models import ChatLine, Match, Move, Pace, Seat, Status
from games.queries.glance import glance, last_move_events
from games.queries.seats import seats_with_members
from games.rules.events import Json

ENDED_SHOWN_FOR = timedelta(days=14)
MOST_ENDED = 10


class Running(NamedTuple):
    match: Match
    seat: Seat
    waits: bool
    """Whether the match waits for this member."""
    due: datetime | None
    """The member's own deadline."""
    unread: int
    """Lines of chat."""
    glance: list[str]
    """The deal, the score and the last move, in words."""

    @property
    def awaited(self) -> list[Member]:
        members = (seat.member for seat in self.match.seats.all())
        return [member for member in members if member and member.pk in self.match.awaited]


def running_matches(member: Member) -> list[Running]:
    """Those that wait for the member come first, by soonest deadline."""
    unread = (
        ChatLine.objects.filter(match=OuterRef("match"), revision__gt=OuterRef("chat_seen"))
        .exclude(member=member)
        .exclude(hidden_from__contains=[member.pk])
        .order_by()
        .values("match")
        .annotate(lines=Count("pk"))
    )
    seats = (
        running_seats(member.pk)
        .select_related("match")
        .defer("match__snapshot", "match__seat_states")
        .annotate(unread=Subquery(unread.values("lines")))
        .annotate(snapshot=F("match__snapshot"), last_move=last_move_events())
        .prefetch_related(seats_with_members("match__seats"))
    )
    running = []
    for seat in seats:
        due = _due(seat.match.timing, seat.number)
        waits = member.pk in seat.match.awaited
        deadline = as_datetime(due) if due < inf else None
        # Taken off the seat, which goes to a template: they hold hidden cards.
        snapshot, last_move = vars(seat).pop("snapshot"), vars(seat).pop("last_move")
        facts = glance(seat.match, seat.number, snapshot, last_move)
        running.append(
            (not waits, due, Running(seat.match, seat, waits, deadline, seat.unread or 0, facts))
        )
    return [row for _, _, row in sorted(running, key=lambda entry: entry[:2])]


def ended_unseen(member: Member) -> list[Match]:
    """Correspondence matches that have ended since the member last looked, latest first."""
    # Not by the match's own revision, which a rematch or a line of chat raises after the end.
    later_move = Exists(Move.objects.filter(match=OuterRef("match"), revision__gt=OuterRef("seen")))
    cancelled = Q(match__status=Status.CANCELLED, match__revision__gt=F("seen"))
    seats = (
        Seat.objects.filter(member=member, ended_at__gt=timezone.now() - ENDED_SHOWN_FOR)
        .filter(later_move | cancelled, match__pace=Pace.CORRESPONDENCE)
        .select_related("match")
        .defer("match__snapshot", "match__seat_states")
        .prefetch_related(seats_with_members("match__seats"))
    )
    return [seat.match for seat in seats.order_by("-ended_at")[:MOST_ENDED]]


def waiting_ids(member_id: int) -> list[str]:
    """The matches that wait for the member, by soonest deadline."""
    seats = running_seats(member_id).filter(match__awaited__contains=[member_id])
    rows = seats.values_list("match_id", F("match__timing"), "number")
    return [row[0] for row in sorted(rows, key=lambda row: _due(row[1], row[2]))]


def _due(timing: Json, seat: int) -> float:
    clock = Timing.load(timing).clock_of(seat)
    return clock.due if clock else inf
