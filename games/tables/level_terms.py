"""How the host of an open friendly table gives a seat help."""

from django.db import transaction
from django.utils import timezone

from accounts.models import Member
from games.access.caller import Caller
from games.engine import seat_help, starting
from games.engine.change import Change
from games.engine.reading import read_table
from games.engine.saving import change_table
from games.engine.table import Table
from games.models import RememberedHelp
from games.refusals import Refusal
from games.tables.open_tables import check_host


@transaction.atomic
def set_help(
    match_id: str,
    host: Member,
    seat: int | str,
    *,
    head_start: int | None = None,
    hints: bool | None = None,
) -> Table:
    """Sets a seat's help, and remembers it for its member. What is None stays as it is.

    `seat` is a number, or the `sitter_of` that a page showed, as seats shift when somebody leaves.
    """
    seen = read_table(match_id, Caller.of(host)).table
    _check_may_change(seen, host)
    if isinstance(seat, int) and not 0 <= seat < len(seen.seats):
        raise Refusal("no_such_seat")
    meant = seat if isinstance(seat, str) else sitter_of(seen, seat)
    members = Member.objects.lock(host.pk, *seen.members.values())

    def act(change: Change) -> None:
        table = change.table
        _check_may_change(table, host)
        number = next((n for n in range(len(table.seats)) if sitter_of(table, n) == meant), None)
        if number is None:
            raise Refusal("no_such_seat")
        before = seat_help.help_of(table, number)
        given = seat_help.Help(
            before.head_start if head_start is None else head_start,
            before.hints if hints is None else hints,
        )
        seat_help.give(change, number, given)
        if member := members.get(table.seats[number].member_id or 0):
            change.write(
                RememberedHelp.objects.update_or_create,
                member=member,
                game=table.game,
                host=host,
                defaults={**given._asdict(), "given_at": timezone.now()},
            )
        if table.is_full:
            starting.wait_for_host(change)

    return change_table(match_id, act, Caller.of(host))


def sitter_of(table: Table, seat: int) -> str:
    """A key for whoever sits there, which stays the same when the seats shift."""
    sitter = table.seats[seat]
    if sitter.member_id:
        return str(sitter.member_id)
    return f"{sitter.bot}-{sum(each.bot == sitter.bot for each in table.seats[:seat])}"


def _check_may_change(table: Table, host: Member) -> None:
    check_host(table, host)
    if seat_help.has_fixed_terms(table):
        raise Refusal("fixed_terms")
