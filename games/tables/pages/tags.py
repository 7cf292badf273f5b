from typing import Any

from django import template

from accounts.models import Member
from games.catalog import CATALOG
from games.engine.orders import remembered_choices
from games.models import Match, Pace
from games.rules.events import Json
from games.rules.standing_orders import offered

register = template.Library()


@register.simple_tag
def standing_orders(match: Match, message: Json, member: Member) -> dict[str, Any] | None:
    """What the table's dialog needs, or None where the viewer can give no orders."""
    entry = CATALOG[match.game]
    names = {*entry.orders, *(["ask"] if entry.asking else [])}
    by_correspondence = match.pace == Pace.CORRESPONDENCE and (
        match.practice_clock or not message["practice"]
    )
    if not (names and by_correspondence and message["legal"]):
        return None
    return {
        "asking": entry.asking,
        "switches": entry.orders,
        "offered": offered(entry.rules),
        "unanswered": not names <= remembered_choices(member.pk).keys(),
    }
