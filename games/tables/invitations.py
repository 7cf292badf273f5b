"""Inviting members to a table."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import Member
from games.access.caller import Caller
from games.engine import starting
from games.engine.change import Change
from games.engine.notices import queueing
from games.engine.notices.words import TableNotice
from games.engine.saving import change_table
from games.engine.table import Table
from games.lists.members import meant_by
from games.models import Invitation, Pace
from games.refusals import Refusal

MOST_INVITATIONS_AN_HOUR = 100


@transaction.atomic
def invite(match_id: str, by: Member, name: str) -> Table:
    """Invites a member by name. One who has declined or left can be invited again."""
    if by.is_guest:
        raise Refusal("members_only")
    meant = meant_by(name)
    named = meant[0].pk if meant else None
    member = Member.objects.lock(by.pk, named).get(named or 0)

    def act(change: Change) -> None:
        table = change.table
        table.seated(by.pk)
        starting.check_open(table)
        if member is None or not member.is_active:
            raise Refusal("unknown_member")
        if len(meant) > 1:
            raise Refusal("unclear_name", names=", ".join(each.name for each in meant[:5]))
        if member.is_guest:
            starting.check_takes_guests(table)
        if table.seat_of(member.pk) is not None:
            raise Refusal("already_seated")
        starting.check_not_blocked(table, member.pk)
        lately = timezone.now() - timedelta(hours=1)
        if (
            Invitation.objects.filter(by=by, created_at__gt=lately).count()
            >= MOST_INVITATIONS_AN_HOUR
        ):
            raise Refusal("too_many_invitations", most=MOST_INVITATIONS_AN_HOUR)
        earlier = Invitation.objects.filter(match_id=table.id, member=member)
        if not earlier.filter(accepted=None).exists():
            change.write(earlier.delete)
            send(change, by, member.pk)

    return change_table(match_id, act, Caller.of(by))


@transaction.atomic
def decline(match_id: str, member: Member) -> Table:
    Member.objects.lock(member.pk)  # Its notice names them.

    def act(change: Change) -> None:
        mine = Invitation.objects.filter(match_id=change.table.id, member=member).first()
        if mine is None or mine.accepted:
            raise Refusal("no_invitation")
        if mine.accepted is None:
            starting.answer(change, mine, member, accepted=False)

    return change_table(match_id, act, Caller.of(member))


def send(change: Change, by: Member, member_id: int) -> None:
    table = change.table
    change.write(Invitation.objects.create, match_id=table.id, member_id=member_id, by=by)
    live = table.pace == Pace.LIVE
    # At a live pace, somebody who is still at the old table answers before this is sent.
    send_at = change.now + queueing.WAIT_TO_BE_SEEN * (6 if table.rematch_of_id else 1)
    # Nobody has agreed to play yet, so it is never urgent enough to break quiet hours.
    queueing.tell(
        change, member_id, TableNotice.INVITED, send_at=send_at, by=by.name, live=live, urgent=False
    )
