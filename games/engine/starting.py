"""Taking and leaving the seats of an open table, and starting its match."""

from django.db.models import F

from accounts.blocks import blocked_ids
from accounts.models import Member
from games.engine import notices
from games.engine.change import Change
from games.engine.ending import cancel, close_invitations
from games.engine.notice_words import Kind
from games.engine.reading import running_seats
from games.engine.settling import settle
from games.engine.table import Table, TableSeat
from games.engine.timing import as_datetime
from games.models import Invitation, Opening, Seat, Status, Visibility
from games.refusals import Refusal
from games.rules.events import event

MOST_MATCHES = 200


def check_open(table: Table) -> None:
    if table.status != Status.OPEN:
        raise Refusal("not_open")


def check_not_blocked(table: Table, member_id: int) -> None:
    if blocked_ids(member_id).intersection(table.members.values()):
        raise Refusal("blocked")


def check_takes_guests(table: Table) -> None:
    if table.rated or table.visibility == Visibility.MEMBERS:
        raise Refusal("no_guests")


def check_may_sit(table: Table, member: Member | None) -> None:
    """Raises Refusal. `member` is None for somebody who has yet to join the club."""
    unanswered = Invitation.objects.filter(match_id=table.id, accepted=None)
    if member is not None:
        if member.is_guest:
            check_takes_guests(table)
        check_not_blocked(table, member.pk)
        if running_seats(member.pk).count() >= MOST_MATCHES:
            raise Refusal("too_many_matches", most=MOST_MATCHES)
    # A rematch keeps its seats for those who played, and a challenge for those invited.
    kept = unanswered if table.rematch_of_id else unanswered.filter(keeps_seat=True)
    reserved = len(table.seats) + kept.count() >= table.size
    if reserved and not (member and unanswered.filter(member=member).exists()):
        raise Refusal("no_invitation")


def seat_member(change: Change, member: Member, entropy: str) -> None:
    """`member` comes from Member.objects.lock, so that no suspension or block can cross this."""
    table = change.table
    check_may_sit(table, member)
    unanswered = Invitation.objects.filter(match_id=table.id, accepted=None)
    if invitation := unanswered.filter(member=member).first():
        answer(change, invitation, member, accepted=True)
    away_until = member.away_until.timestamp() if member.away_until else None
    seat = TableSeat(
        member.pk, member.name, entropy=entropy, away_until=away_until, is_guest=member.is_guest
    )
    _sit(change, seat)


def seat_bot(change: Change, bot: str, speed: str) -> None:
    _sit(change, TableSeat(None, bot=bot, speed=speed))


def answer(change: Change, invitation: Invitation, member: Member, *, accepted: bool) -> None:
    change.write(Invitation.objects.filter(pk=invitation.pk).update, accepted=accepted)
    notices.withdraw(change, member.pk, [Kind.INVITED])
    fills_table = accepted and len(change.table.seats) + 1 == change.table.size
    if not fills_table:  # Otherwise the inviter is told that the match has started.
        kind = Kind.INVITATION_ANSWERED
        notices.tell(change, invitation.by_id, kind, by=member.name, accepted=accepted)


def unseat(change: Change, number: int) -> None:
    """Frees a seat.

    Another member becomes host if need be, and the last to leave closes the table.
    """
    table = change.table
    gone = table.seats.pop(number)
    seats = Seat.objects.filter(match_id=table.id)
    change.write(seats.filter(number=number).delete)
    change.write(seats.filter(number__gt=number).update, number=F("number") - 1)
    change.happen("left_table", seat=number)
    if not table.members:
        cancel(change, "abandoned")
    elif gone.member_id == table.host_id:
        change.set(host_id=next(iter(table.members.values())))


def start_if_full(change: Change, starter_id: int | None) -> None:
    if len(change.table.seats) == change.table.size:
        start(change, starter_id)


def start(change: Change, starter_id: int | None) -> None:
    table = change.table
    if table.rematch_of_id:
        _sit_as_before(change)
    close_invitations(change)
    change.set(
        size=len(table.seats),
        rated=table.rated and len(table.members) == len(table.seats),
        started_at=as_datetime(change.now),
    )
    table.status, table.timing.forgiven = Status.PLAYING, change.now
    if table.tried_from:
        opening = Opening.objects.get(match=table.id)
        table.state, events = table.rules.load(opening.state), opening.events
    else:
        table.state, events = table.rules.start(table.size, table.options, change.shuffle)
    change.record([event("started"), *events])
    notices.match_started(change, starter_id)
    settle(change)


def _sit(change: Change, seat: TableSeat) -> None:
    table = change.table
    number = len(table.seats)
    table.seats.append(seat)
    change.write(
        Seat.objects.create,
        match_id=table.id,
        number=number,
        member_id=seat.member_id,
        bot=seat.bot,
        speed=seat.speed,
        entropy=seat.entropy,
    )
    change.happen("joined", seat=number)


def _sit_as_before(change: Change) -> None:
    table = change.table
    waiting = list(enumerate(table.seats))
    order = []
    for earlier in Seat.objects.filter(match_id=table.rematch_of_id):
        was = (earlier.member_id, earlier.bot)
        if found := next((w for w in waiting if (w[1].member_id, w[1].bot) == was), None):
            waiting.remove(found)
            order.append(found)
    order += waiting
    table.seats = [seat for _, seat in order]
    change.write(_renumber, table.id, [number for number, _ in order])


def _renumber(match_id: str, order: list[int]) -> None:
    seats = list(Seat.objects.filter(match_id=match_id))
    for seat in seats:
        seat.number = order.index(seat.number)
    Seat.objects.bulk_update(seats, ["number"])
