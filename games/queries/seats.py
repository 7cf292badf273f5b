"""Matches' seats with their members, in one query for however many matches."""

from django.db.models import Prefetch

from games.models import Seat


def seats_with_members() -> "Prefetch[str]":
    return Prefetch("seats", Seat.objects.select_related("member"))
