"""A match in words, for the pages that list or introduce one."""

from django import template

from games import durations, house_rules
from games.house_rules import GAME_WORDS, GameWords, HouseRule
from games.models import Match, Seat

register = template.Library()
register.filter(durations.duration)


@register.filter
def seat_name(seat: Seat) -> str:
    from games import seat_names

    return seat_names.seat_name(seat)


@register.filter
def game_words(game_key: str) -> GameWords:
    return GAME_WORDS[game_key]


@register.filter("house_rules")
def house_rules_of(match: Match) -> list[HouseRule]:
    return house_rules.describe(match.game, match.options)
