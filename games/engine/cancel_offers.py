"""An offer to cancel stands until its maker takes it back, plays on or goes out."""

from games.engine.change import Change
from games.engine.notices import queueing
from games.engine.notices.words import TableNotice


def make_offer(change: Change, seat: int) -> None:
    table = change.table
    if table.seats[seat].state.wants_cancel:
        return
    is_first = not table.cancel_offers
    table.seats[seat].state.wants_cancel = True
    change.happen("cancel_offered", seat=seat)
    if not table.by_correspondence:
        return
    queueing.withdraw(change, table.members[seat], [TableNotice.CANCEL_OFFERED])
    if is_first:
        # The delay means that no notice is sent for an offer that ends at once.
        send_at = change.now + queueing.TURN_NOTICE_WAIT
        for other in (table.members.keys() & table.rules.in_play(table.state)) - {seat}:
            queueing.tell(change, table.members[other], TableNotice.CANCEL_OFFERED, send_at=send_at)


def end_offer(change: Change, seat: int, *, lapsed: bool) -> None:
    """Withdraws the seat's offer. Without one it does nothing, and adds no query to a move."""
    table = change.table
    if not table.seats[seat].state.wants_cancel:
        return
    table.seats[seat].state.wants_cancel = False
    change.happen("cancel_withdrawn", seat=seat, lapsed=lapsed)
    if table.by_correspondence and not table.cancel_offers:
        for member_id in table.members.values():
            queueing.withdraw(change, member_id, [TableNotice.CANCEL_OFFERED])


def end_offers_of_those_out(change: Change) -> None:
    table = change.table
    for seat in table.cancel_offers:
        if seat not in table.rules.in_play(table.state):
            end_offer(change, seat, lapsed=True)
