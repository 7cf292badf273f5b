"""Results and figures, for the pages about finished matches."""

from collections import Counter
from collections.abc import Iterable

from django import template
from django.utils.translation import gettext

from games.lists.match_rows import MatchRow, SeatRow
from games.models import Seat
from games.wording.seats import distinct_names

register = template.Library()


@register.filter
def by_place(seats: Iterable[Seat | SeatRow]) -> list[tuple[Seat | SeatRow, str]]:
    """The seats with their names, the winner first."""
    listed = list(seats)
    named = zip(listed, distinct_names(listed), strict=True)
    return sorted(named, key=lambda pair: pair[0].place or 0)


@register.filter
def seat_of(match: MatchRow, member_id: int | None) -> SeatRow | None:
    return next((seat for seat in match.seats if seat.member and seat.member.pk == member_id), None)


@register.filter
def signed(change: int) -> str:
    return f"{change:+}".replace("-", "−") if change else "±0"


@register.filter
def percent_of(part: int, whole: int) -> str:
    """`part` as a percentage of `whole`, or a dash if `whole` is 0."""
    if not whole:
        return "–"
    return gettext("%(percent)s%%") % {"percent": round(100 * part / whole)}


@register.filter
def numbers_of(figures: Counter[str], name: str) -> list[int]:
    """The numbers in the figures that are named `name:NUMBER`, lowest first."""
    parts = (figure.partition(":") for figure in +figures)
    return sorted(int(number) for kind, _, number in parts if kind == name)
