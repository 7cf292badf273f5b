"""Taking and leaving the seats of an open table, and starting its match."""

from datetime import timedelta

from django.db.models import F

from accounts.blocks import blocked_ids
from accounts.models import Member
from accounts.presence import online_since
from games.engine.change import Change
from games.engine.ending import cancel, close_invitations
from games.engine.guest_limits import check_guest_may_sit
from games.engine.notices import channel_posts, queueing
from games.engine.notices.words import TableNotice
from games.engine.reading import running_seats
from games.engine.seat_help import bring_help, move_head_starts
from games.engine.settling import settle
from games.engine.table import Table, TableSeat
from games.engine.time.timing import as_datetime
from games.models import Invitation, Opening, Pace, Seat, Status, Visibility
from games.refusals import Refusal
from games.rules.events import event

MOST_MATCHES = 200
HOST_HAS_SECONDS = 120
"""How long a full table waits for a host who does nothing, before any player may start it."""
FULL_TABLE_STAYS_SECONDS = 30 * 60
# A host who is looking at the waiting room acts before this, and needs no notice.
CALL_HOST_AFTER_SECONDS = 20
# Beyond going offline. A host may be in a chat app, sending the link.
HOST_MAY_BE_AWAY = timedelta(minutes=3)


def check_open(table: Table) -> None:
    if table.status != Status.OPEN:
        raise Refusal("not_open")


def check_not_blocked(table: Table, member_id: int) -> None:
    if blocked_ids(member_id).intersection(table.members.values()):
        raise Refusal("blocked")


def check_takes_guests(table: Table) -> None:
    if table.rated or table.visibility == Visibility.MEMBERS:
        raise Refusal("no_guests")


def check_free_seat(table: Table) -> None:
    if table.is_full:
        raise Refusal("table_full")


def check_may_sit(table: Table, member: Member | None) -> None:
    """Raises Refusal. `member` is None for somebody who has yet to join the club."""
    unanswered = Invitation.objects.filter(match_id=table.id, accepted=None)
    if member is not None:
        if member.is_guest:
            check_takes_guests(table)
            check_guest_may_sit(table, member)
        check_not_blocked(table, member.pk)
        if Invitation.objects.filter(match_id=table.id, member=member, removed=True).exists():
            raise Refusal("removed_by_host")
        if running_seats(member.pk).count() >= MOST_MATCHES:
            raise Refusal("too_many_matches", most=MOST_MATCHES)
    check_free_seat(table)
    if _can_grow(table):
        return
    # A rematch keeps its seats for those who played, and a challenge for those invited.
    kept = unanswered if table.rematch_of_id else unanswered.filter(keeps_seat=True)
    reserved = len(table.seats) + kept.count() >= table.size
    if reserved and not (member and unanswered.filter(member=member).exists()):
        raise Refusal("no_invitation")


def _can_grow(table: Table) -> bool:
    """A night's table gets another seat for a newcomer, who thus takes none that is kept."""
    return bool(table.night) and table.is_friendly_live and table.size + 1 in table.rules.seats


def seat_member(change: Change, member: Member, entropy: str) -> None:
    """Get `member` from Member.objects.lock, so that no suspension or block can race with this."""
    table = change.table
    check_may_sit(table, member)
    unanswered = Invitation.objects.filter(match_id=table.id, accepted=None)
    others = unanswered.exclude(member=member)
    if _can_grow(table) and len(table.seats) + others.count() >= table.size:
        move_head_starts(change, [*range(table.size), None])
        change.set(size=table.size + 1)
    if invitation := unanswered.filter(member=member).first():
        answer(change, invitation, member, accepted=True)
    away_until = member.away_until.timestamp() if member.away_until else None
    seat = TableSeat(
        member.pk, member.name, entropy=entropy, away_until=away_until, is_guest=member.is_guest
    )
    seat.picked_face = member.picked_face
    _sit(change, seat)


def seat_bot(change: Change, bot: str, speed: str) -> None:
    check_free_seat(change.table)
    _sit(change, TableSeat(None, bot=bot, speed=speed))


def answer(change: Change, invitation: Invitation, member: Member, *, accepted: bool) -> None:
    change.write(Invitation.objects.filter(pk=invitation.pk).update, accepted=accepted)
    queueing.withdraw(change, member.pk, [TableNotice.INVITED])
    if not accepted:
        _replace_absent_host(change, member.pk)
    fills_table = accepted and len(change.table.seats) + 1 == change.table.size
    if not fills_table:  # Otherwise the inviter is told that the table is full, or has started.
        kind = TableNotice.INVITATION_ANSWERED
        queueing.tell(change, invitation.by_id, kind, by=member.name, accepted=accepted)


def unseat(change: Change, number: int) -> None:
    """Frees a seat.

    Another member becomes host if need be, and the last to leave closes the table.
    """
    table = change.table
    stop_waiting_for_host(change)
    stay = [n for n in range(len(table.seats)) if n != number]
    move_head_starts(change, [*stay, None, *range(len(table.seats), table.size)])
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
    """Starts a full table, unless it waits for its host."""
    table = change.table
    if table.is_full and table.host_starts and table.host_id:
        wait_for_host(change)
        change.write(channel_posts.withdraw, table)
        if starter_id != table.host_id:
            send_at, closes = change.now + CALL_HOST_AFTER_SECONDS, table.timing.closes
            kind = TableNotice.TABLE_FULL
            queueing.tell(change, table.host_id, kind, send_at=send_at, expires_at=closes)
    elif table.is_full:
        start(change, starter_id)
    elif table.is_open_ended and starter_id != table.host_id:
        _call_absent_host(change)


def _call_absent_host(change: Change) -> None:
    """Tells a host who is elsewhere that the match could start, as the table may never fill."""
    table = change.table
    if table.host_id and len(table.seats) in table.rules.seats and host_is_away(table):
        queueing.withdraw(change, table.host_id, [TableNotice.TABLE_FULL])
        kind, closes = TableNotice.TABLE_FULL, table.timing.closes
        queueing.tell(change, table.host_id, kind, expires_at=closes, has_room=True)


def host_is_away(table: Table, at_least: timedelta = timedelta()) -> bool:
    """By correspondence a host always counts as away, because they are not watching the table."""
    gone = Member.objects.filter(pk=table.host_id or 0, last_seen_at__lt=online_since() - at_least)
    return table.pace != Pace.LIVE or gone.exists()


def wait_for_host(change: Change) -> None:
    """Gives the host of a full table their time anew, as it has just filled or they have acted."""
    timing = change.table.timing
    stop_waiting_for_host(change)
    timing.anybody_starts = change.now + HOST_HAS_SECONDS
    timing.closes = max(timing.closes or 0, change.now + FULL_TABLE_STAYS_SECONDS)


def stop_waiting_for_host(change: Change) -> None:
    table = change.table
    if table.timing.anybody_starts and table.host_id and table.seat_of(table.host_id) is not None:
        table.timing.anybody_starts = None
        queueing.withdraw(change, table.host_id, [TableNotice.TABLE_FULL])


def may_start(table: Table, member_id: int | None, now: float) -> bool:
    """The host may. So may any player, once the host keeps a full table waiting or has gone."""
    if table.seat_of(member_id) is None:
        return False
    anybody_from = table.timing.anybody_starts
    if member_id == table.host_id or (anybody_from is not None and anybody_from <= now):
        return True
    return table.host_starts and table.pace == Pace.LIVE and host_is_away(table, HOST_MAY_BE_AWAY)


def start(change: Change, starter_id: int | None) -> None:
    table = change.table
    if table.rematch_of_id:
        _sit_as_before(change)
        _replace_absent_host(change, table.host_id)
    stop_waiting_for_host(change)
    if table.is_open_ended and table.host_id:
        queueing.withdraw(change, table.host_id, [TableNotice.TABLE_FULL])
    close_invitations(change)
    move_head_starts(change, range(len(table.seats)))
    change.set(
        size=len(table.seats),
        rated=table.rated and len(table.members) == len(table.seats),
        started_at=as_datetime(change.now),
    )
    if len(table.members) == 1 and not (table.shared_deal_id or table.tried_from):
        change.set(onlookers=[])
    table.status, table.timing.forgiven = Status.PLAYING, change.now
    if table.tried_from:
        opening = Opening.objects.get(match=table.id)
        table.state, events = table.rules.load(opening.state), opening.events
    else:
        table.state, events = table.rules.start(table.size, table.options, change.shuffle)
    change.record([event("started"), *events])
    queueing.match_started(change, starter_id)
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
    bring_help(change, number)
    change.happen("joined", seat=number)


def _replace_absent_host(change: Change, absent_id: int | None) -> None:
    """A night's host is the host of its next table before they sit down, unless they stay away."""
    table = change.table
    if absent_id == table.host_id and table.seat_of(absent_id) is None:
        change.set(host_id=next(iter(table.members.values())))
        stop_waiting_for_host(change)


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
    move_head_starts(change, [number for number, _ in order])
    change.write(_renumber, table.id, [number for number, _ in order])


def _renumber(match_id: str, order: list[int]) -> None:
    seats = list(Seat.objects.filter(match_id=match_id))
    for seat in seats:
        seat.number = order.index(seat.number)
    Seat.objects.bulk_update(seats, ["number"])
