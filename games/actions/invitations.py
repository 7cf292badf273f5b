"""Inviting members to a table, and to a rematch."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.blocks import blocked_ids
from accounts.models import Member
from games.actions import tables
from games.engine import notices, starting
from games.engine.caller import Caller
from games.engine.change import Change
from games.engine.notice_words import Kind
from games.engine.reading import checked_id, read_table
from games.engine.saving import change_table
from games.engine.setup import Setup
from games.engine.table import Table
from games.engine.table_actions import check_rematch
from games.models import Invitation, Match, Pace, Seat, Status
from games.queries.members import meant_by
from games.refusals import Refusal

MOST_INVITATIONS_AN_HOUR = 100


@transaction.atomic
def invite(match_id: str, by: Member, name: str) -> Table:
    """Somebody who has declined or left can be invited again."""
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
            _send(change, by, member.pk)

    return change_table(match_id, act, Caller(by.pk))


@transaction.atomic
def decline(match_id: str, member: Member) -> Table:
    Member.objects.lock(member.pk)  # Its notice names them.

    def act(change: Change) -> None:
        mine = Invitation.objects.filter(match_id=change.table.id, member=member).first()
        if mine is None or mine.accepted:
            raise Refusal("no_invitation")
        if mine.accepted is None:
            starting.answer(change, mine, member, accepted=False)

    return change_table(match_id, act, Caller(member.pk))


def rematch(
    match_id: str, member: Member, entropy: str = "", seed: str = "", *, with_orders: bool = True
) -> Table:
    """The first player to ask opens it and the rest are invited. Returns the new table."""
    with transaction.atomic():
        # Everybody who may ask is locked, so two who ask at once get the same rematch.
        played = Seat.objects.filter(match=checked_id(match_id)).values_list("member", flat=True)
        Member.objects.lock(*played)
        old = read_table(match_id, Caller(member.pk)).table
        check_rematch(old, member.pk)
        if Match.objects.filter(pk=old.rematch_id).exclude(status=Status.CANCELLED).exists():
            return tables.join(old.rematch_id, member, entropy, with_orders=with_orders)
        bots = [(seat.bot, seat.speed) for seat in old.seats if seat.bot]
        new = tables.open_table(
            member,
            _setup_of(old),
            entropy=entropy,
            seed=seed,
            bots=bots,
            rematch_of=old.id,
            with_orders=with_orders,
        )
        change_table(old.id, lambda change: change.set(rematch_id=new.id))
        others = set(old.members.values()) - {member.pk} - blocked_ids(member.pk)

        def invite_the_others(change: Change) -> None:
            for other in Member.objects.filter(pk__in=others, is_active=True):
                _send(change, member, other.pk)

        return change_table(new.id, invite_the_others)


def _send(change: Change, by: Member, member_id: int) -> None:
    table = change.table
    change.write(Invitation.objects.create, match_id=table.id, member_id=member_id, by=by)
    live = table.pace == Pace.LIVE
    # At a live pace, somebody who is still at the old table answers before this is sent.
    send_at = change.now + notices.WAIT_TO_BE_SEEN * (6 if table.rematch_of_id else 1)
    # Nobody has agreed to play yet, so it is never urgent enough to break quiet hours.
    notices.tell(
        change, member_id, Kind.INVITED, send_at=send_at, by=by.name, live=live, urgent=False
    )


def _setup_of(table: Table) -> Setup:
    return Setup(
        game=table.game,
        seats=table.size,
        options=table.options,
        pace=table.pace,
        turn_seconds=table.turn_seconds,
        visibility=table.visibility,
        rated=table.rated,
        remind_only=table.remind_only,
        practice_clock=table.practice_clock,
    )
