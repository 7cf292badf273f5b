"""A night's parts of the result and the waiting room, and the call's."""

from django import template

from games.models import Match
from games.rules import GAMES
from games.tables.calls import CallForm
from games.tables.nights import NightLine, night_standings

register = template.Library()


@register.inclusion_tag("tables/other_games.html")
def other_games(game: str, people: int) -> dict[str, object]:
    others = [rules for key, rules in GAMES.items() if key != game]
    return {"games": [(rules, people <= rules.seats[-1]) for rules in others]}


@register.simple_tag
def night_score(match: Match) -> list[NightLine]:
    return night_standings(match.pk) if match.night else []


@register.simple_tag
def people_expected(match: Match) -> int:
    return (
        match.seats.exclude(member=None).count() + match.invitations.filter(accepted=None).count()
    )


@register.simple_tag
def call_form_of(match: Match) -> CallForm:
    return CallForm(initial={"call_url": match.call_url})
