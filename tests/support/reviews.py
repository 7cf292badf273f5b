"""Matches with mistakes in them, for the review to find."""

from random import Random

from django.db import transaction

from accounts.models import Member
from games.bots import BOTS
from games.bots.contract import Sight
from games.engine.saving import change_table
from games.engine.settling import settle
from games.history.reviews import working
from games.rules import GAMES
from tests.support.matches import started_match


@transaction.atomic
def carelessly_played(game, member, seats=None):
    """The id of a match against plain bots, in which the member's turns were made at random."""
    member = Member.objects.get(pk=getattr(member, "pk", member))
    bots = (seats or GAMES[game].seats[0]) - 1
    match_id, chance = started_match(game, [member], bots, seed=f"careless {game}"), Random(3)

    def move(change):
        table = change.table
        seat = chance.choice(table.wait.seats or [None])
        made = chance.choice(table.rules.legal(table.state, seat)[:-1] or ["turn"])
        if seat or table.wait.kind == "hold":
            sight = Sight.of(table.rules, table.state, seat, table.options, [])
            made = BOTS[game]["plain"](sight, chance).move
        change.move(seat, made)
        settle(change)

    while change_table(match_id, move).status == "playing":
        pass
    return match_id


def finish_reviews():
    while working.queued().exists():
        working.work()
