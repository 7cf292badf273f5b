"""Play together: seats a member at an open table that suits, or makes them host of a new one."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts import presence
from accounts.blocks import blocked_ids
from accounts.compiled import compiled
from accounts.models import Member
from games.access.caller import Caller
from games.engine.setup import Setup
from games.lobby import lists
from games.lobby.lists import OpenTable
from games.lobby.play_anyone import take_turns_to_seek
from games.models import Invitation, Pace, Seat, Status, Visibility
from games.refusals import Refusal
from games.rules.fair_shuffle import commitment
from games.tables import open_tables
from games.tables.terms import stake_of

_TRY_THE_NEXT_TABLE = {"blocked", "not_open", "not_found", "no_invitation", "table_full"}

Wish = tuple[str, str]
"""A game and a pace."""


class Offer(NamedTuple):
    """Where a tap on a game would lead."""

    id: str
    host: str
    is_own: bool
    """Whether the member sits there already."""
    commitment: str


def in_turn(tables: Iterable[OpenTable]) -> dict[Wish, list[OpenTable]]:
    """The tables that suit, longest waiting first. Hosts with more tables come after the others.

    Nobody is seated unasked where a rating or a stake is to be lost, or live with an absent host.
    """
    since = presence.online_since()
    suiting = [
        table
        for table in tables
        if not (table.rated or table.rematch_of_id or stake_of(table.options))
        and (table.pace != Pace.LIVE or (table.host_seen_at and table.host_seen_at >= since))
    ]
    counts = Counter((table.host, table.game, table.pace) for table in suiting)
    waiting: dict[Wish, list[OpenTable]] = {}
    for table in sorted(suiting, key=lambda t: (counts[t.host, t.game, t.pace], t.created_at)):
        waiting.setdefault((table.game, table.pace), []).append(table)
    return waiting


def own_tables(member_ids: Collection[int]) -> defaultdict[int, dict[Wish, Offer]]:
    """By member, their oldest table for each game and pace."""
    own = defaultdict[int, dict[Wish, Offer]](dict)
    for member_id, pk, game, pace, options, seed in _own_tables(member_ids):
        if not stake_of(options) and (game, pace) not in own[member_id]:
            own[member_id][game, pace] = Offer(pk, "", True, commitment(seed))
    return own


@compiled
def _own_tables(member_ids: Collection[int]) -> QuerySet[Seat, Any]:
    seats = Seat.objects.filter(member__in=member_ids, ended_at=None, match__status=Status.OPEN)
    # A member's own challenge or rematch has no seat to spare, and is not where they want to go.
    kept = Invitation.objects.filter(match=OuterRef("match"), accepted=None, keeps_seat=True)
    private = Q(match__visibility=Visibility.PRIVATE)
    for_anybody = Q(~private, ~Exists(kept), match__rematch_of_id="")
    seats = seats.filter(Q(match__host_starts=True) | for_anybody, match__rated=False)
    facts = (f"match__{name}" for name in ("id", "game", "pace", "options", "seed"))
    return seats.order_by("match__created_at").values_list("member", *facts)


def offers(
    waiting: Mapping[Wish, list[OpenTable]],
    own: dict[Wish, Offer],
    member_id: int,
    kept_apart: Collection[int],
) -> dict[Wish, Offer]:
    """For each game and pace at which a table waits for this member."""
    found = {}
    for wish, tables in waiting.items():
        if table := next((t for t in tables if t.has_seat_for(member_id, kept_apart)), None):
            found[wish] = Offer(table.id, table.host, False, commitment(table.seed))
    return found | own


def play_together(member: Member, setup: Setup, entropy: str = "", seed: str = "") -> str:
    """Returns the table's id. Only the game and pace of `setup` matter, unless the table is new."""
    presence.note_seen(member.pk)
    with transaction.atomic():
        take_turns_to_seek(setup.game, setup.pace)
        wish = setup.game, setup.pace
        if own := own_tables({member.pk})[member.pk].get(wish):
            ids = [own.id]
        else:
            waiting = in_turn(lists.open_tables(lists.stranger_like(Caller.of(member))))
            apart = blocked_ids(member.pk)
            ids = [t.id for t in waiting.get(wish, []) if t.has_seat_for(member.pk, apart)]
        for match_id in ids:
            try:
                return open_tables.join(match_id, member, entropy).id
            except Refusal as refusal:
                if refusal.code not in _TRY_THE_NEXT_TABLE:
                    raise
        return open_tables.open_table(member, setup, entropy=entropy, seed=seed).id
