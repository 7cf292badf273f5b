"""Makes a match for given seats: a table that a host opens, or one that the club arranges."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.db import transaction

from accounts.models import Member
from games.engine import starting
from games.engine.change import Change
from games.engine.orders import bring_orders
from games.engine.saving import change_table
from games.engine.setup import OPEN_FOR, Setup, checked_bot, checked_entropy, checked_setup
from games.engine.table import Table
from games.models import Match, SharedDeal
from games.models.match import new_seed
from games.refusals import Refusal
from games.rules import GAMES


class Occupant(NamedTuple):
    """A member with the randomness that they add to the shuffle, or a bot."""

    member_id: int | None = None
    entropy: str = ""
    bot: str = ""
    speed: str = ""
    with_orders: bool = True
    """Whether the seat gets the standing orders that its member last chose."""
    hints: bool = False


@transaction.atomic
def create_match(
    setup: Setup,
    sitters: Sequence[Occupant],
    *,
    host_id: int | None = None,
    seed: str = "",
    shared_deal: SharedDeal | None = None,
    opens: datetime | None = None,
    resumes: datetime | None = None,
    **columns: object,
) -> Table:
    """Seats the occupants in order, and starts the match if they fill it. Raises Refusal.

    Only a table with a host can wait for more players. `seed` is one whose hash has been shown,
    and is replaced if another match has it. A try at a `shared_deal` has that deal's seed.
    Nobody sees the match before `opens`, and no clock or bot runs before `resumes`.
    `columns` are further fields of Match.
    """
    setup = checked_setup(setup)
    if len(sitters) > setup.seats or (host_id is None and len(sitters) < setup.seats):
        raise ValueError(f"{len(sitters)} cannot be seated at a table for {setup.seats}.")
    members = Member.objects.lock(*(sitter.member_id for sitter in sitters))

    def act(change: Change) -> None:
        change.table.timing.closes = change.now + OPEN_FOR[setup.pace].total_seconds()
        change.table.timing.forgiven = change.now
        change.table.timing.opens = opens.timestamp() if opens else 0
        change.table.timing.resumes = resumes.timestamp() if resumes else 0
        for sitter in sitters:
            if sitter.member_id is None:
                starting.seat_bot(change, *checked_bot(setup.game, sitter.bot, sitter.speed))
            elif (member := members.get(sitter.member_id)) and member.is_active:
                starting.seat_member(change, member, checked_entropy(sitter.entropy))
                if sitter.hints:
                    change.table.seats[change.table.seated(member.pk)].state.hints = True
                if sitter.with_orders:
                    bring_orders(change, member.pk)
            else:
                raise Refusal("unknown_member")
        starting.start_if_full(change, host_id)

    if shared_deal:
        seed = shared_deal.seed
    elif not seed or Match.objects.filter(seed=seed).exists():
        seed = new_seed()
    match = Match.objects.create(
        game=setup.game,
        rules_version=GAMES[setup.game].version,
        options=setup.options,
        size=setup.seats,
        pace=setup.pace,
        turn_seconds=setup.turn_seconds or 0,
        practice_clock=setup.practice_clock,
        remind_only=setup.remind_only,
        host_starts=setup.host_starts,
        visibility=setup.visibility,
        rated=setup.rated,
        host_id=host_id,
        seed=seed,
        shared_deal=shared_deal,
        **{"call_url": setup.call_url, **columns},
    )
    return change_table(match.pk, act)
