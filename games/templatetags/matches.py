"""A match in words, for the pages that list or introduce one."""

from collections.abc import Iterable

from django import template

from games import house_rules
from games.bots.labels import SPEED_LABELS
from games.house_rules import GAME_WORDS, GameWords, HouseRule
from games.models import Match, Seat, Status
from games.wording import durations
from games.wording.seats import seat_name

register = template.Library()
register.filter(durations.duration)
register.filter(seat_name)


@register.filter
def other_than(seats: Iterable[Seat], mine: Seat) -> list[Seat]:
    return [seat for seat in seats if seat.pk != mine.pk]


@register.filter
def is_unclocked(match: Match) -> bool:
    """One member against bots, who has not asked for a clock."""
    members = sum(not seat.bot for seat in match.seats.all())
    return match.status != Status.OPEN and members == 1 and not match.practice_clock


@register.filter
def speed_name(speed: str) -> str:
    return str(SPEED_LABELS[speed].name)


@register.filter
def game_words(game_key: str) -> GameWords:
    return GAME_WORDS[game_key]


@register.filter("house_rules")
def house_rules_of(match: Match) -> list[HouseRule]:
    return house_rules.describe(match.game, match.options)
