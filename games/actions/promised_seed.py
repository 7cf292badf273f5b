"""Fixes the seed of a member's next table in advance, and opens that table only once.

The host sees the seed's hash before their browser adds randomness, so the club cannot pick a seed
to suit it. A form that is sent twice leads to the same table.
"""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import Member
from games.actions.tables import open_table
from games.engine.setup import Setup, checked_setup
from games.models import Match, Status
from games.models.match import new_seed
from games.refusals import Refusal
from games.rules.fair_shuffle import commitment

_KEY = "next_seed"


def promised_commitment(request: HttpRequest) -> str:
    if _KEY not in request.session:
        request.session[_KEY] = new_seed()
    return commitment(request.session[_KEY])


def take_promised_seed(request: HttpRequest) -> str:
    seed: str = request.session.pop(_KEY, "")
    return seed


DOUBLE_CLICK = timedelta(minutes=1)


def open_promised_table(
    host: Member,
    setup: Setup,
    *,
    shown: str,
    seed: str,
    entropy: str,
    bots: Sequence[tuple[str, str]],
) -> str:
    """Opens the table, or finds it if the form was sent before, and returns its id.

    `shown` is the hash that the page showed. `seed` is the seed now promised, if there is one.
    """
    with transaction.atomic():
        Member.objects.lock(host.pk)
        for match in _just_opened(host, checked_setup(setup)):
            if match.commitment == shown:
                return match.pk
        if shown and (shown != commitment(seed) or Match.objects.filter(seed=seed).exists()):
            raise Refusal("seed_used")
        return open_table(host, setup, entropy=entropy, seed=seed, bots=bots).id


def _just_opened(host: Member, setup: Setup) -> list[Match]:
    alike = Match.objects.filter(
        host=host,
        status__in=[Status.OPEN, Status.PLAYING],
        created_at__gte=timezone.now() - DOUBLE_CLICK,
        game=setup.game,
        size=setup.seats,
        options=setup.options,
        pace=setup.pace,
        visibility=setup.visibility,
    )
    return list(alike)
