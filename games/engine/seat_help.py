"""A seat's help, which is a head start and hints, and when it follows a member to another table.

The head starts are kept in the table's options, by seat number, so they move when seats do.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from games.catalog import CATALOG
from games.engine.change import Change
from games.engine.reading import read_table
from games.engine.setup import checked_options
from games.engine.table import Table
from games.models import QuickTable, RememberedHelp, Visibility
from games.refusals import Refusal
from games.rules.options import HEAD_START, head_start_of, head_starts


class Help(NamedTuple):
    head_start: int = 0
    hints: bool = False


def help_of(table: Table, seat: int) -> Help:
    return Help(head_start_of(table.options, seat), table.seats[seat].state.hints)


def has_fixed_terms(table: Table) -> bool:
    """The first to ask for "Play anyone" is its host only by chance, and so sets no terms."""
    return table.rated or QuickTable.objects.filter(pk=table.id).exists()


def give(change: Change, seat: int, given: Help) -> None:
    """Raises Refusal if the table's rules do not allow that head start."""
    table = change.table
    if given.head_start != head_start_of(table.options, seat):
        numbers = list(head_starts(table.options) or [0] * table.size)
        numbers[seat] = given.head_start
        options = {**table.options, HEAD_START: numbers}
        change.set(options=checked_options(table.game, table.size, options))
    table.seats[seat].state.hints = given.hints and not table.seats[seat].bot
    change.touch()


def move_head_starts(change: Change, old_numbers: Sequence[int | None]) -> None:
    """Gives each seat the head start of the one that `old_numbers` names, or none for None."""
    if before := head_starts(change.table.options):
        after = [0 if old is None else before[old] for old in old_numbers]
        change.set(options={**change.table.options, HEAD_START: after if any(after) else None})


def bring_help(change: Change, seat: int) -> None:
    """Gives a new seat the help that it had before a rematch, or that its member is used to."""
    table = change.table
    if table.rated or table.host_id is None or head_start_of(table.options, seat):
        return
    brought = _before_the_rematch(table, seat) or _following(table, seat)
    if any(brought):
        with suppress(Refusal):  # A table with a stake takes no head start.
            give(change, seat, brought)


def carried(old: Table, seat: int, new: Table) -> Help:
    """A seat's help at the table that follows. Another game has its own measure of a head start."""
    had = help_of(old, seat)
    if old.game == new.game or not had.head_start:
        return had
    entry = CATALOG[new.game]
    last = last_help(new).get(old.seats[seat].member_id)
    if last and last.head_start and last.host_id == old.host_id:
        return Help(entry.fitted_head_start(new.options, last.head_start), had.hints)
    smaller = sum(n < had.head_start for n in CATALOG[old.game].head_start_sizes(old.options))
    return Help(max(entry.head_start_sizes(new.options)[: smaller + 1], default=0), had.hints)


def last_help(table: Table) -> dict[int | None, RememberedHelp]:
    """By member: what this table's host last gave them at this game, or else what any host did."""
    given = RememberedHelp.objects.filter(member__in=table.members.values(), game=table.game)
    in_order = sorted(given, key=lambda row: (row.host_id == table.host_id, row.given_at))
    return {row.member_id: row for row in in_order}


def _following(table: Table, seat: int) -> Help:
    """Help costs every player their points, so it follows only where it surprises nobody."""
    member_id = table.seats[seat].member_id
    if member_id is None or (member_id == table.host_id and not table.host_starts):
        return Help()
    if (last := last_help(table).get(member_id)) is None or has_fixed_terms(table):
        return Help()
    private, same_host = table.visibility == Visibility.PRIVATE, last.host_id == table.host_id
    if table.host_starts:
        follows = private or same_host
    else:
        # The match may start at once, so nobody who has already sat down may have points to lose.
        nobody_else = set(table.members.values()) <= {member_id, table.host_id}
        follows = same_host and (private or nobody_else)
    head_start = CATALOG[table.game].fitted_head_start(table.options, last.head_start)
    return Help(head_start, last.hints) if follows else Help()


def _before_the_rematch(table: Table, seat: int) -> Help | None:
    """None if the seat's member or bot is new."""
    if not table.rematch_of_id:
        return None

    def alike(at: Table) -> list[int]:
        who = table.seats[seat].member_id, table.seats[seat].bot
        return [n for n, each in enumerate(at.seats) if (each.member_id, each.bot) == who]

    old = read_table(table.rematch_of_id).table
    # Bots of one kind are paired in order.
    was = dict(zip(alike(table), alike(old), strict=False)).get(seat)
    return None if was is None else carried(old, was, table)
