"""A table's host lets a guest back in to their seat, with a link that signs the guest in.

Whoever holds the link can see the guest's cards, so everybody at the table is told of it.
"""

from django.db import transaction

from accounts.models import Member, SignInKey
from accounts.sign_in import alerts, keys
from games.access.caller import Caller
from games.engine.change import Change
from games.engine.reading import running_seats
from games.engine.saving import change_table
from games.engine.table import Table
from games.models import Seat, Status
from games.refusals import Refusal


def guest_seats(table: Table, member_id: int | None) -> list[int]:
    """The seats for which this member may make a link."""
    if member_id != table.host_id or table.status not in (Status.OPEN, Status.PLAYING):
        return []
    return [n for n, pk in table.members.items() if table.seats[n].is_guest and pk != member_id]


@transaction.atomic
def issue_link(match_id: str, caller: Caller, guest_id: int | None) -> SignInKey:
    members = Member.objects.lock(caller.member_id, guest_id)

    def act(change: Change) -> None:
        table = change.table
        host_seat, seat = table.seated(caller.member_id), table.seat_of(guest_id)
        if caller.member_id != table.host_id:
            raise Refusal("not_host")
        if table.status != Status.OPEN:
            table.running_wait()
        if seat is None or seat not in guest_seats(table, caller.member_id):
            raise Refusal("not_a_guest")
        if _plays_with_others(table.members[seat], table.members[host_seat]):
            raise Refusal("guest_elsewhere")
        table.seats[seat].state.link_made = True
        change.happen("link_made", seat=seat, by=host_seat)

    change_table(match_id, act, caller)
    assert guest_id and caller.member_id
    alerts.tell(members[guest_id], alerts.Kind.HOST_LINK)
    return keys.issue(members[guest_id], keys.Source.HOST, by=members[caller.member_id])


def _plays_with_others(guest_id: int, host_id: int) -> bool:
    """Whether the link would also reveal the guest's cards against people at another's table."""
    elsewhere = running_seats(guest_id).exclude(match__host=host_id).values("match")
    people = Seat.objects.filter(match__in=elsewhere, member__isnull=False)
    return people.exclude(member=guest_id).exists()
