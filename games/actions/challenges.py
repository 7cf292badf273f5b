"""Opening a table for chosen members, whose seats are kept until they answer."""

from collections.abc import Callable, Sequence

from django.db import transaction

from accounts.models import Member
from games.actions import invitations
from games.engine import open_tables
from games.engine.reading import read_table
from games.models import Invitation
from games.queries.members import meant_by
from games.refusals import Refusal

MOST_INVITEES = 40


@transaction.atomic
def open_for(host: Member, names: Sequence[str], open_table: Callable[[], str]) -> str:
    """Calls `open_table` for a table's id, and invites to it. One refusal undoes it all."""
    if not names:
        return open_table()
    if len(names) > MOST_INVITEES:
        raise Refusal("bad_setup", cause=f"at most {MOST_INVITEES} can be invited at once")
    Member.objects.lock(host.pk, *(each.pk for name in names for each in meant_by(name)))
    match_id = open_table()
    invited = Invitation.objects.filter(match=match_id)
    if not invited.exists():  # Else the form was sent twice.
        for name in names:
            invitations.invite(match_id, host, name)
        kept = invited.update(keeps_seat=True)
        table = read_table(match_id).table
        if len(table.seats) + kept >= table.size:
            open_tables.withdraw(table)
    return match_id
