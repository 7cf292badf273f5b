"""Matches' seats with their members, in one query for however many matches."""

from django.db.models import Prefetch, QuerySet

from games.models import Match, Seat


def seats_with_members(lookup: str = "seats") -> "Prefetch[str]":
    return Prefetch(lookup, Seat.objects.select_related("member"))


def with_seats(matches: QuerySet[Match]) -> QuerySet[Match]:
    return matches.prefetch_related(seats_with_members())
