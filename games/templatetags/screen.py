"""What a table's page needs to know of screens."""

from django import template

from games.models import Match
from games.screen.pairing import any_is_on
from games.screen.scenes import game_style

register = template.Library()


@register.simple_tag
def hand_only_style(match: Match) -> str:
    return game_style(match.game, "hand-only")


@register.simple_tag
def has_screen(match: Match) -> bool:
    """Whether a screen is on that follows one of the players."""
    return any_is_on(match.seats.exclude(member=None).values_list("member", flat=True))
