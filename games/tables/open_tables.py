"""What members do at a table before its match starts."""

from collections.abc import Sequence

from django.db import transaction

from accounts.models import Member
from games.access.caller import Caller
from games.engine import starting
from games.engine.change import Change
from games.engine.creating import Occupant, create_match
from games.engine.notices import channel_posts
from games.engine.orders import bring_orders
from games.engine.reading import running_seats
from games.engine.saving import change_table
from games.engine.setup import Setup, checked_bot, checked_entropy, checked_setup
from games.engine.table import Table
from games.models import Invitation, Status
from games.refusals import Refusal

MOST_OPEN_TABLES = 50


def open_table(
    host: Member,
    setup: Setup,
    *,
    entropy: str = "",
    seed: str = "",
    bots: Sequence[tuple[str, str]] = (),
    rematch_of: str = "",
    with_orders: bool = True,
) -> Table:
    """Opens a table for the host and the bots. `seed` is one whose hash the host was shown."""
    setup, entropy = checked_setup(setup), checked_entropy(entropy)
    others = [Occupant(bot=bot, speed=speed) for bot, speed in bots][: setup.seats - 1]
    with transaction.atomic():
        # The lock stops two requests of one host from passing the limit or using the same seed.
        if not Member.objects.lock(host.pk)[host.pk].is_active:
            raise Refusal("signed_out")
        hosted = running_seats(host.pk).filter(match__status=Status.OPEN, match__host=host)
        if hosted.count() >= MOST_OPEN_TABLES:
            raise Refusal("too_many_tables", most=MOST_OPEN_TABLES)
        sitters = [Occupant(host.pk, entropy, with_orders=with_orders), *others]
        table = create_match(setup, sitters, host_id=host.pk, seed=seed, rematch_of_id=rematch_of)
        channel_posts.announce(table, host)
        return table


@transaction.atomic
def join(match_id: str, member: Member, entropy: str = "", *, with_orders: bool = True) -> Table:
    entropy = checked_entropy(entropy)
    member = Member.objects.lock(member.pk)[member.pk]

    def act(change: Change) -> None:
        if change.table.seat_of(member.pk) is None:
            starting.check_open(change.table)
            starting.seat_member(change, member, entropy)
            if with_orders:
                bring_orders(change, member.pk)
            starting.start_if_full(change, member.pk)

    return change_table(match_id, act, Caller.of(member))


def leave_table(match_id: str, member: Member) -> Table:
    def act(change: Change) -> None:
        seat = change.table.seated(member.pk)
        starting.check_open(change.table)
        starting.unseat(change, seat)

    return change_table(match_id, act, Caller.of(member))


def add_bot(match_id: str, member: Member, bot: str = "plain", speed: str = "") -> Table:
    def act(change: Change) -> None:
        check_host(change.table, member)
        starting.seat_bot(change, *checked_bot(change.table.game, bot, speed))
        starting.start_if_full(change, member.pk)

    return change_table(match_id, act, Caller.of(member))


def remove_bot(match_id: str, member: Member, seat: int) -> Table:
    def act(change: Change) -> None:
        seats = change.table.seats
        check_host(change.table, member)
        if not (0 <= seat < len(seats) and seats[seat].bot):
            raise Refusal("unknown_bot")
        starting.unseat(change, seat)

    return change_table(match_id, act, Caller.of(member))


def remove_player(match_id: str, host: Member, player_id: int) -> Table:
    """Frees somebody else's seat, and keeps them from the table until they are invited again."""

    def act(change: Change) -> None:
        table = change.table
        check_host(table, host)
        seat = table.seat_of(player_id)
        if seat is not None and player_id != host.pk:
            change.write(
                Invitation.objects.update_or_create,
                match_id=table.id,
                member_id=player_id,
                defaults={"by": host, "accepted": False, "removed": True},
            )
            starting.unseat(change, seat)

    return change_table(match_id, act, Caller.of(host))


def start_now(match_id: str, member: Member) -> Table:
    def act(change: Change) -> None:
        rules = change.table.rules
        starting.check_open(change.table)
        if not starting.may_start(change.table, member.pk, change.now):
            raise Refusal("not_host")
        if len(change.table.seats) not in rules.seats:
            raise Refusal("too_few_seats", game=rules.name, least=rules.seats[0])
        starting.start(change, member.pk)

    return change_table(match_id, act, Caller.of(member))


def check_host(table: Table, member: Member) -> None:
    starting.check_open(table)
    if table.host_id != member.pk:
        raise Refusal("not_host")
