"""Opening a table for chosen members, whose seats are kept until they answer."""

from collections.abc import Callable, Sequence

from django.db import transaction

from accounts.models import Member
from games.engine.notices import channel_posts
from games.engine.reading import read_table
from games.lists.members import meant_by
from games.models import Invitation
from games.refusals import Refusal
from games.tables import invitations

MOST_INVITEES = 40


@transaction.atomic
def open_for(host: Member, names: Sequence[str], open_table: Callable[[], str]) -> str:
    """Calls `open_table`, invites `names` and returns the table's id. A refusal rolls all back."""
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
            channel_posts.withdraw(table)
    return match_id
