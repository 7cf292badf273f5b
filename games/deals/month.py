"""The daily deal's table for a month."""

from collections import Counter, defaultdict
from datetime import date
from typing import NamedTuple, TypeVar

from accounts.blocks import blocked_ids
from accounts.models import Member
from accounts.name_order import in_name_order
from games.catalog import CATALOG
from games.deals.standings import DAY, today
from games.models import Attempt
from games.refusals import Refusal

Value = TypeVar("Value")


class MonthRow(NamedTuple):
    place: int
    member: Member
    points: int
    played: int


def month_from(text: str) -> date:
    """The first day of a month such as "2027-03", or of yesterday's. Raises Refusal."""
    if not text:
        return (today() - DAY).replace(day=1)
    try:
        return date.fromisoformat(f"{text}-01")
    except ValueError:
        raise Refusal("bad_message", cause="month must be written like 2027-03") from None


def month_table(month: date, viewer: Member) -> list[MonthRow]:
    """A ranked result gives one point, and one more for each member's that it beat.

    Today is left out, as its results are hidden from those who have yet to play.
    """
    results = Attempt.objects.filter(
        deal__day__year=month.year,
        deal__day__month=month.month,
        deal__day__lt=today(),
        figures__isnull=False,
        unranked="",
        member__is_active=True,
    )
    deals = defaultdict[str, dict[int, tuple[float, ...]]](dict)
    for deal, game, member, figures in results.values_list(
        "deal", "deal__game", "member", "figures"
    ):
        deals[deal][member] = CATALOG[game].contest.order(figures or {})
    points, played = Counter[int](), Counter[int]()
    for keys in deals.values():
        beaten = _greater_counts(sorted(keys.values(), reverse=True))
        points.update({member: 1 + beaten[key] for member, key in keys.items()})
        played.update(keys.keys())
    ahead = _greater_counts(sorted(points.values(), reverse=True))
    shown = Member.objects.filter(pk__in=points.keys() - blocked_ids(viewer.pk))
    rows = [
        MonthRow(1 + ahead[points[each.pk]], each, points[each.pk], played[each.pk])
        for each in in_name_order(shown)
    ]
    return sorted(rows, key=lambda row: row.place)


def _greater_counts(descending: list[Value]) -> dict[Value, int]:
    """How many of the values are greater than each."""
    counts: dict[Value, int] = {}
    for index, value in enumerate(descending):
        counts.setdefault(value, index)
    return counts
