"""A member's running matches, and which of them wait for the member."""

from datetime import datetime
from math import inf
from typing import NamedTuple

from django.db.models import Count, F, OuterRef, QuerySet, Subquery

from accounts.models import Member
from games.models import ChatLine, Match, Seat
from games.queries.seats import seats_with_members
from games.rules.events import Json
from games.table.timing import Timing, as_datetime


class Running(NamedTuple):
    match: Match
    seat: Seat
    waits: bool
    """Whether the match waits for this member."""
    due: datetime | None
    """The member's own deadline."""
    unread: int
    """Lines of chat."""


def running_seats(member_id: int) -> QuerySet[Seat]:
    """At open tables too."""
    return Seat.objects.filter(member_id=member_id, ended_at=None).order_by("pk")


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
        .prefetch_related(seats_with_members("match__seats"))
    )
    running = []
    for seat in seats:
        due = _due(seat.match.timing, seat.number)
        waits = member.pk in seat.match.awaited
        deadline = as_datetime(due) if due < inf else None
        running.append(
            (not waits, due, Running(seat.match, seat, waits, deadline, seat.unread or 0))
        )
    return [row for _, _, row in sorted(running, key=lambda entry: entry[:2])]


def waiting_ids(member_id: int) -> list[str]:
    """The matches that wait for the member, by soonest deadline."""
    seats = running_seats(member_id).filter(match__awaited__contains=[member_id])
    rows = seats.values_list("match_id", F("match__timing"), "number")
    return [row[0] for row in sorted(rows, key=lambda row: _due(row[1], row[2]))]


def _due(timing: Json, seat: int) -> float:
    clock = Timing.load(timing).clock_of(seat)
    return clock.due if clock else inf
