"""The API's "Play anyone": seats those who want one game at a table that starts by itself."""

from contextlib import suppress
from zlib import crc32

from django.db import connection, transaction
from django.db.models import Q

from accounts import presence
from accounts.models import Member
from games.access.caller import Caller
from games.catalog import CATALOG
from games.engine import starting
from games.engine.change import Change
from games.engine.saving import change_table
from games.engine.setup import Setup, checked_bot, checked_setup
from games.engine.table import Table
from games.models import Match, Pace, QuickTable, Seat, Status
from games.refusals import Refusal
from games.tables import open_tables

_TRY_THE_NEXT_TABLE = {"blocked", "not_open", "no_invitation", "removed_by_host"}


def play_anyone(member: Member, game: str, pace: str, entropy: str = "") -> Table:
    """Joins the table that has waited longest, or opens one."""
    setup = _setup(game, pace)
    presence.note_seen(member.pk)
    if pace == Pace.LIVE:
        _free_idle_seats(member, game)
    with transaction.atomic():
        take_turns_to_seek(game, pace)
        waiting = Match.objects.filter(
            status=Status.OPEN, quick__isnull=False, game=game, pace=pace
        ).order_by("created_at")
        ids = waiting.values_list("pk", flat=True)
        for match_id in list(ids.filter(seats__member=member)) or ids:
            try:
                return open_tables.join(match_id, member, entropy, with_orders=False)
            except Refusal as refusal:
                if refusal.code not in _TRY_THE_NEXT_TABLE:
                    raise
        table = open_tables.open_table(member, setup, entropy=entropy, with_orders=False)
        QuickTable.objects.create(match_id=table.id)
        return table


def take_turns_to_seek(game: str, pace: str) -> None:
    """Locks until the transaction ends, so that two members who ask at once get the same table."""
    with connection.cursor() as cursor:
        key = crc32(f"play anyone {game} {pace}".encode())
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [key])


def fill_with_bots(match_id: str, member: Member, bot: str = "plain", speed: str = "") -> Table:
    """Fills the free seats with bots and starts. The host may, or any player at "Play anyone"."""

    def act(change: Change) -> None:
        table = change.table
        table.seated(member.pk)
        starting.check_open(table)
        if table.host_id != member.pk and not QuickTable.objects.filter(pk=table.id).exists():
            raise Refusal("not_host")
        while len(table.seats) < table.size:
            starting.seat_bot(change, *checked_bot(table.game, bot, speed))
        starting.start(change, member.pk)

    return change_table(match_id, act, Caller.of(member))


def _setup(game: str, pace: str) -> Setup:
    """The smallest table, so that it starts as soon as it can."""
    entry = CATALOG.get(game)
    seats, options = (entry.rules.seats[0], entry.preferred) if entry else (0, {})
    return checked_setup(Setup(game, seats, options, pace))


def _free_idle_seats(member: Member, game: str) -> None:
    """Unseats offline members from live "Play anyone" tables, and this one from other games'."""
    seats = Seat.objects.filter(
        match__status=Status.OPEN, match__pace=Pace.LIVE, match__quick__isnull=False
    )
    gone = Q(member__last_seen_at__lt=presence.online_since())
    elsewhere = Q(member=member) & ~Q(match__game=game)
    for seat in seats.filter(gone | elsewhere).select_related("member"):
        assert seat.member
        with suppress(Refusal):  # It has started, or they have left, since the query.
            open_tables.leave_table(seat.match_id, seat.member)
