"""What happens when a clock runs out."""

from accounts.notices import outbox
from accounts.notices.kinds import Kind
from games.actions import notices
from games.actions.change import Change
from games.actions.clocks import chance, extend
from games.actions.ending import cancel
from games.actions.settling import ALLOW, settle
from games.rules.notation import LEAVE
from games.table.timing import Clock


def run_out(change: Change, clock: Clock) -> None:
    table = change.table
    wait = table.running_wait()
    if wait.kind == "ready":
        cancel(change, "not_ready")
        return
    if clock.seat is None:
        change.move(None, table.rules.legal(table.state, None)[0])
    elif wait.kind == "hold":
        # All at once: one for each sweep would leave the last of a full table seconds late.
        for other in table.timing.clocks:
            if other.due <= clock.due:
                change.move(other.seat, ALLOW)
    elif _was_not_reminded(change, clock):
        seconds = max(0, change.now - clock.due) + clock.seconds / 4
        extend(change, clock.seat, clock, seconds)
        change.happen("extended", seat=clock.seat, seconds=round(seconds))
        return
    else:
        late = [seat for seat in wait.seats if table.timing.clock_of(seat)]
        if not _miss_turn(change, late):
            cancel(change, "both_stalled")
            return
    settle(change)


def _was_not_reminded(change: Change, clock: Clock) -> bool:
    table = change.table
    if clock.extended or not table.by_correspondence:
        return False
    return outbox.is_unsent(notices.reminder_key(table, clock))


def _miss_turn(change: Change, late: list[int]) -> bool:
    """Moves for one of the late seats, or forfeits it. False if more than one would forfeit."""
    table = change.table
    for seat in late:
        table.seats[seat].state.missed += 1
    left = {seat: table.misses_to_forfeit - table.seats[seat].state.missed for seat in late}
    forfeits = [seat for seat in late if left[seat] <= 0]
    if len(forfeits) > 1:
        return False
    seat = chance.choice(forfeits or late)
    if forfeits:
        change.happen("forfeit", seat=seat)
    move = LEAVE if forfeits else table.rules.missed_move(table.state, seat, chance)
    change.move(seat, move, missed=True)
    if table.by_correspondence:
        member_id, forfeited = table.members[seat], bool(forfeits)
        notices.tell(
            change, member_id, Kind.TURN_MISSED, forfeited=forfeited, misses_left=left[seat]
        )
    return True
