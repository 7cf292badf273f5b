"""The monthly and yearly leaderboards."""

import re
from datetime import date, timedelta
from typing import NamedTuple, Self

from django.db.models import QuerySet, Window
from django.db.models.functions import Rank
from django.utils import timezone

from accounts.club import club_settings
from games.access.caller import Caller
from games.catalog import CATALOG
from games.models import Score, Visibility
from games.models.tallies import month_and_year
from games.refusals import Refusal


class Period(NamedTuple):
    start: date
    is_year: bool

    @classmethod
    def named(cls, name: str) -> Self:
        """Parses `month` or `year` (the current one), 2027-03 or 2027. Raises Refusal."""
        if name in ("month", "year"):
            name = month_and_year(_today())[name == "year"]
        if not (found := re.fullmatch(r"(2[0-9]{3})(?:-(0[1-9]|1[0-2]))?", name)):
            raise Refusal("bad_message", cause="period must be month, year, YYYY-MM or YYYY")
        return cls(date(int(found[1]), int(found[2] or 1), 1), not found[2])

    @property
    def key(self) -> str:
        return month_and_year(self.start)[self.is_year]

    @property
    def before(self) -> str:
        return month_and_year(self.start - timedelta(days=1))[self.is_year]

    @property
    def after(self) -> str:
        """The next period's key, or "" if it has not begun."""
        day = (self.start + timedelta(days=366 if self.is_year else 31)).replace(day=1)
        return month_and_year(day)[self.is_year] if day <= _today() else ""


def standings(caller: Caller, period: Period, game: str) -> QuerySet[Score]:
    """The scores, best first, each with its `place`. An empty `game` means all. Raises Refusal."""
    ranked = _scores(caller, period, game).annotate(
        place=Window(Rank(), order_by=["-parts", "-firsts"])
    )
    return ranked.select_related("member").order_by("place", "played", "member_id")


def own_score(caller: Caller, period: Period, game: str) -> Score | None:
    return _scores(caller, period, game).filter(member=caller.member_id or 0).first()


def _scores(caller: Caller, period: Period, game: str) -> QuerySet[Score]:
    if game and game not in CATALOG:
        raise Refusal("bad_message", cause=f"game must be one of {', '.join(CATALOG)}")
    return Score.objects.filter(
        period=period.key,
        game=game,
        reach=Visibility.MEMBERS if caller.is_member else Visibility.PUBLIC,
        member__is_active=True,
        member__is_guest=False,
        member__deleted_at=None,
    )


def _today() -> date:
    return timezone.localdate(timezone=club_settings().zone)
