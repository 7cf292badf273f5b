"""The daily deal and duels on other pages."""

from django import template

from accounts.models import Member
from games.catalog import CATALOG
from games.queries.shared_deals import open_attempts, streak

register = template.Library()

MOST_DUELS = 3


@register.inclusion_tag("deals/strip.html", takes_context=True)
def daily_strip(context: template.Context) -> dict[str, object]:
    """One row for today's deals, and one for each duel that waits for the member."""
    member = context["user"]
    if not isinstance(member, Member) or member.is_guest:
        return {}
    attempts = open_attempts(member)
    return {
        "games": len(CATALOG),
        "played": sum(bool(each.day and each.ended_at) for each in attempts),
        "streak": streak(member),
        "duels": [each for each in attempts if not each.day][:MOST_DUELS],
        "name": member.name,
    }
