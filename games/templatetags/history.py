"""Results and figures, for the pages about finished matches."""

from collections import Counter

from django import template
from django.utils.translation import gettext

from accounts.models import Member
from games.models import Match, Seat
from games.wording.seats import distinct_names

register = template.Library()


@register.filter
def by_place(match: Match) -> list[tuple[Seat, str]]:
    """The seats with their names, the winner first."""
    seats = list(match.seats.all())
    named = zip(seats, distinct_names(seats), strict=True)
    return sorted(named, key=lambda pair: pair[0].place or 0)


@register.filter
def seat_of(match: Match, member: Member | None) -> Seat | None:
    seats = match.seats.all() if member else []
    return next((seat for seat in seats if seat.member == member), None)


@register.filter
def signed(change: int) -> str:
    return f"{change:+}".replace("-", "−") if change else "±0"


@register.filter
def percent_of(part: int, whole: int) -> str:
    """A dash when there is nothing to take a share of."""
    if not whole:
        return "–"
    return gettext("%(percent)s%%") % {"percent": round(100 * part / whole)}


@register.filter
def numbers_of(figures: Counter[str], name: str) -> list[int]:
    """The numbers in the figures that are named `name:NUMBER`, lowest first."""
    parts = (figure.partition(":") for figure in +figures)
    return sorted(int(number) for kind, _, number in parts if kind == name)
