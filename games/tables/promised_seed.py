"""Fixes the seed of a member's next table in advance.

The host sees the seed's hash before their browser adds randomness, so the club cannot pick a seed
to suit it.
"""

from collections.abc import Sequence

from django.db import transaction
from django.http import HttpRequest

from accounts.models import Member
from games.engine.setup import Setup
from games.models import Match
from games.models.match import new_seed
from games.refusals import Refusal
from games.rules.fair_shuffle import commitment
from games.tables.open_tables import open_table

_KEY = "next_seed"


def promised_commitment(request: HttpRequest) -> str:
    if _KEY not in request.session:
        request.session[_KEY] = new_seed()
    return commitment(request.session[_KEY])


def take_promised_seed(request: HttpRequest) -> str:
    seed: str = request.session.pop(_KEY, "")
    return seed


def open_promised_table(
    host: Member,
    setup: Setup,
    *,
    shown: str,
    seed: str,
    entropy: str,
    bots: Sequence[tuple[str, str]],
) -> str:
    """Opens the table, and returns its id.

    `shown` is the hash that the page showed. `seed` is the seed now promised, if there is one.
    """
    with transaction.atomic():
        Member.objects.lock(host.pk)
        if shown and (shown != commitment(seed) or Match.objects.filter(seed=seed).exists()):
            raise Refusal("seed_used")
        return open_table(host, setup, entropy=entropy, seed=seed, bots=bots).id
