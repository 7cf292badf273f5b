"""What a table's page needs to know of screens."""

from django import template

from games.models import Match
from games.screen.pairing import any_is_on
from games.screen.scenes import game_style

register = template.Library()


@register.simple_tag
def hand_only_style(match: Match) -> str:
    return game_style(match.game, "hand-only")


register.simple_tag(any_is_on, name="has_screen")
