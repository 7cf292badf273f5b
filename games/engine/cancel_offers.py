"""An offer to cancel stands until its maker takes it back, plays on or goes out."""

from games.engine import notices
from games.engine.change import Change
from games.engine.notice_words import Kind


def make_offer(change: Change, seat: int) -> None:
    table = change.table
    if table.seats[seat].state.wants_cancel:
        return
    is_first = not table.cancel_offers
    table.seats[seat].state.wants_cancel = True
    change.happen("cancel_offered", seat=seat)
    if not table.by_correspondence:
        return
    notices.withdraw(change, table.members[seat], [Kind.CANCEL_OFFERED])
    if is_first:
        # The wait lets an offer that ends at once go unsent.
        send_at = change.now + notices.TURN_NOTICE_WAIT
        for other in (table.members.keys() & table.rules.in_play(table.state)) - {seat}:
            notices.tell(change, table.members[other], Kind.CANCEL_OFFERED, send_at=send_at)


def end_offer(change: Change, seat: int, *, lapsed: bool) -> None:
    """Does nothing, and so costs a move nothing, unless the seat has an offer standing."""
    table = change.table
    if not table.seats[seat].state.wants_cancel:
        return
    table.seats[seat].state.wants_cancel = False
    change.happen("cancel_withdrawn", seat=seat, lapsed=lapsed)
    if table.by_correspondence and not table.cancel_offers:
        for member_id in table.members.values():
            notices.withdraw(change, member_id, [Kind.CANCEL_OFFERED])


def end_offers_of_those_out(change: Change) -> None:
    table = change.table
    for seat in table.cancel_offers:
        if seat not in table.rules.in_play(table.state):
            end_offer(change, seat, lapsed=True)
