"""Matches' seats with their members, in one query for however many matches."""

from django.db.models import OuterRef, Prefetch, QuerySet, Subquery

from games.models import Fixture, Match, Seat


def seats_with_members(lookup: str = "seats") -> "Prefetch[str]":
    return Prefetch(lookup, Seat.objects.select_related("member"))


def with_seats(matches: QuerySet[Match]) -> QuerySet[Match]:
    """Each also gets `tournament_name`, which is None outside a tournament."""
    fixture = Fixture.objects.filter(match=OuterRef("pk"), counts=True).order_by()
    named = matches.annotate(tournament_name=Subquery(fixture.values("round__tournament__name")))
    return named.prefetch_related(seats_with_members())
