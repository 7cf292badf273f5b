"""A match in words, for the pages that list or introduce one."""

from collections.abc import Iterable, Sequence
from typing import Any

from django import template
from django.utils.translation import gettext

from games.catalog import CATALOG, all_games
from games.catalog.entry import Entry, HouseRule
from games.lists.match_rows import MatchRow, SeatRow
from games.models import Match, Status
from games.rules.contract import Game
from games.tables.terms import at_stake
from games.wording import durations
from games.wording.bots import SPEED_NAMES
from games.wording.seats import distinct_names, seat_name

register = template.Library()
register.filter(durations.duration)
register.filter(seat_name)
register.filter(at_stake)


@register.filter
def names_other_than(seats: Sequence[SeatRow], mine: int) -> list[str]:
    """The other seats' names, numbered as at the table, since the row also says who did what."""
    named = zip(seats, distinct_names(seats), strict=True)
    return [name for seat, name in named if seat.number != mine]


@register.filter
def is_unclocked(match: Match | MatchRow) -> bool:
    """Whether the match is one member against bots, and the member has not asked for a clock."""
    seats = match.seats if isinstance(match, MatchRow) else match.seats.all()
    members = sum(not seat.bot for seat in seats)
    return match.status != Status.OPEN and members == 1 and not match.practice_clock


@register.filter
def speed_name(speed: str) -> str:
    return str(SPEED_NAMES[speed])


@register.filter
def game_words(game_key: str) -> Entry:
    return CATALOG[game_key]


@register.filter("house_rules")
def house_rules_of(match: Match | MatchRow) -> list[HouseRule]:
    return CATALOG[match.game].house_rules(match.options)


@register.simple_tag(name="all_games")
def all_games_tag() -> list[Game[Any]]:
    return all_games()


@register.filter
def game_names(games: Iterable[Game[Any]]) -> str:
    """The games' names as a list in a sentence."""
    names = [game.name for game in games]
    if len(names) < 2:
        return "".join(names)
    return gettext("%(names)s and %(last)s") % {"names": ", ".join(names[:-1]), "last": names[-1]}
