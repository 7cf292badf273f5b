"""The stand-in takes and gives back a seat, and a match that nobody is playing waits."""

from games.engine.change import Change
from games.engine.ending import cancel, finish
from games.engine.notices import queueing
from games.engine.notices.words import TableNotice
from games.engine.time.clocks import patience_of, set_clocks, stop_clocks
from games.engine.time.pauses import lift_pause
from games.models import Move
from games.rules.notation import END


def call_stand_in(change: Change, seat: int, by: int | None) -> None:
    """`by` is the seat that asked for it, or None after a missed turn. Settle the table next."""
    state = change.table.seats[seat].state
    state.stand_in = state.had_stand_in = True
    if by == seat and (clock := change.table.timing.clock_of(seat)):
        change.table.timing.kept[seat] = clock.due
    change.happen("stand_in", seat=seat, by=by)
    change.told.add(change.table.members[seat])


def take_seat_back(change: Change, seat: int) -> None:
    """Ends the seat's stand-in, if it has one. Settle the table next, to start its clock."""
    table = change.table
    state = table.seats[seat].state
    if not state.stand_in:
        return
    state.stand_in, state.missed = False, 0
    change.happen("seat_taken_back", seat=seat)
    change.told.add(table.members[seat])
    if table.by_correspondence:
        queueing.withdraw(change, table.members[seat], [TableNotice.TURN_MISSED])


def wait_for_return(change: Change) -> None:
    """Stops every clock and bot until a member comes back, or the match is given up."""
    table, timing = change.table, change.table.timing
    if timing.waiting:
        return
    if timing.paused_until:
        lift_pause(change)
    stop_clocks(change, keep=set())
    timing.waiting, timing.bots, timing.kept = True, {}, {}
    timing.closes = change.now + patience_of(table)
    change.happen("waiting")
    if table.by_correspondence:
        queueing.match_waits(change, timing.closes)


def go_on_or_wait(change: Change) -> None:
    """Sets the clocks, unless no member is playing their own seat."""
    table = change.table
    if table.is_deserted:
        wait_for_return(change)
        return
    if table.timing.waiting and table.by_correspondence:
        for member_id in table.members.values():
            queueing.withdraw(change, member_id, [TableNotice.MATCH_WAITS])
    table.timing.waiting = False
    set_clocks(change)


def give_up(change: Change) -> None:
    """Closes a match that has waited in vain. An evening's keeps the points of those who played."""
    table = change.table
    for seat in table.members.keys() & table.rules.in_play(table.state):
        state = table.seats[seat].state
        state.never_returned = state.stand_in or state.missed > 0
    own_moves = Move.objects.filter(match=table.id, seat__in=table.members, missed=False)
    if table.is_in_evening and own_moves.filter(stand_in=False).exists():
        change.happen("nobody_returned")
        change.move(None, END)
        finish(change)
    else:
        cancel(change, "nobody_returned")
