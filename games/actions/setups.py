"""What a member keeps from the table form: their last choices, and named house rules."""

from collections.abc import Mapping

from django.db import transaction
from django.utils import timezone

from accounts.models import Member
from games.actions.chat import plain
from games.engine.setup import Setup, checked_setup
from games.models import HouseRules, LastSetup
from games.refusals import Refusal
from games.rules import GAMES
from games.rules.options import Options

LONGEST_NAME = 40
MOST_HOUSE_RULES = 20


@transaction.atomic
def remember(member: Member, game: str, choices: Mapping[str, object]) -> None:
    """Choices that are not given stay as they were."""
    if Member.objects.lock(member.pk)[member.pk].is_active:
        last = LastSetup.objects.get_or_create(member=member, game=game)[0]
        last.choices, last.used_at = last.choices | dict(choices), timezone.now()
        last.save()


@transaction.atomic
def save_house_rules(member: Member, game: str, name: str, options: Options) -> HouseRules:
    """Replaces the member's rules of that name for the game."""
    name = plain(name)
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal("bad_rules_name", most=LONGEST_NAME)
    seats = GAMES[game].seats[0] if game in GAMES else 0
    options = checked_setup(Setup(game, seats, options)).options
    if not Member.objects.lock(member.pk)[member.pk].is_active:
        raise Refusal("signed_out")
    member.house_rules.filter(game=game, name__iexact=name).delete()
    if member.house_rules.count() >= MOST_HOUSE_RULES:
        raise Refusal("too_many_house_rules", most=MOST_HOUSE_RULES)
    return member.house_rules.create(game=game, name=name, options=options)


def delete_house_rules(member: Member, rules_id: int) -> None:
    if not member.house_rules.filter(pk=rules_id).delete()[0]:
        raise Refusal("no_house_rules")
