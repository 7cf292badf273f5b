"""What a member keeps from a table's terms: their last choices, and named house rules."""

from collections.abc import Mapping

from django.db import transaction
from django.utils import timezone

from accounts.models import Member
from accounts.text import one_line
from games.engine.setup import Setup, checked_setup
from games.models import HouseRules, LastSetup
from games.refusals import Refusal
from games.rules import GAMES
from games.rules.options import HEAD_START, Options

LONGEST_NAME = 40
MOST_HOUSE_RULES = 20


def last_choices(member: Member, game: str) -> dict[str, object]:
    """The number of seats is left out, as it fitted only the company of that day."""
    last = member.last_setups.filter(game=game).values_list("choices", flat=True).first() or {}
    return {name: choice for name, choice in last.items() if name != "seats"}


@transaction.atomic
def remember(member: Member, game: str, choices: Mapping[str, object]) -> None:
    """Stores the member's last choices for a game. Those that are not given stay as they were."""
    if Member.objects.lock(member.pk)[member.pk].is_active:
        last = LastSetup.objects.get_or_create(member=member, game=game)[0]
        last.choices, last.used_at = last.choices | dict(choices), timezone.now()
        last.save()


@transaction.atomic
def save_house_rules(member: Member, game: str, name: str, options: Options) -> HouseRules:
    """Replaces the member's rules of that name for the game."""
    name = one_line(name)
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal("bad_rules_name", most=LONGEST_NAME)
    seats = GAMES[game].seats[0] if game in GAMES else 0
    if options.get(HEAD_START) is not None:
        raise Refusal("bad_setup", cause="a head start is given at a table, and cannot be saved")
    checked = checked_setup(Setup(game, seats, options)).options
    options = {option.name: checked[option.name] for option in GAMES[game].house_rules}
    if not Member.objects.lock(member.pk)[member.pk].is_active:
        raise Refusal("signed_out")
    member.house_rules.filter(game=game, name__iexact=name).delete()
    if member.house_rules.count() >= MOST_HOUSE_RULES:
        raise Refusal("too_many_house_rules", most=MOST_HOUSE_RULES)
    return member.house_rules.create(game=game, name=name, options=options)


def delete_house_rules(member: Member, rules_id: int) -> None:
    if not member.house_rules.filter(pk=rules_id).delete()[0]:
        raise Refusal("no_house_rules")
