"""What follows a move automatically: a queued card, standing orders, clocks, or the end."""

from games.engine.cancel_offers import end_offers_of_those_out
from games.engine.change import Change
from games.engine.ending import cancel, finish
from games.engine.orders import allow_for_those_not_asked, make_ordered_move
from games.engine.table import Table
from games.engine.time.clocks import name_of
from games.engine.time.stand_ins import go_on_or_wait
from games.rules.contract import Refused, Wait
from games.rules.events import event
from games.rules.notation import END, LEAVE


def settle(change: Change) -> None:
    table = change.table
    ordered = table.timing.wait
    if table.state.places is None and table.agreed_to_cancel:
        cancel(change, "agreed")  # The only member who had not offered to cancel is out.
        return
    while table.state.places is None:
        wait = table.running_wait()
        if table.members and table.members.keys().isdisjoint(table.rules.in_play(table.state)):
            change.happen("only_bots_left")
            change.move(None, END)
        elif table.by_correspondence and make_ordered_move(change, wait):
            continue
        elif wait.kind == "hold" and table.by_correspondence and name_of(wait) != ordered:
            ordered = name_of(wait)
            allow_for_those_not_asked(change, wait)
        elif not _lay_queued_card(change, wait):
            end_offers_of_those_out(change)
            _place_those_out(change.table)
            go_on_or_wait(change)
            return
    finish(change)


def _place_those_out(table: Table) -> None:
    """Stores the places of members who are out, by simulating the other seats' leaving.

    Those places no longer depend on the play, so any way of ending the match gives them.
    """
    rules, state = table.rules, table.state
    out = table.members.keys() - rules.in_play(state)
    if unplaced := [seat for seat in out if not table.seats[seat].state.place]:
        while state.places is None:
            state, _ = rules.apply(state, rules.in_play(state)[0], LEAVE, tuple)
        for seat in unplaced:
            table.seats[seat].state.place = state.places[seat]


def _lay_queued_card(change: Change, wait: Wait) -> bool:
    """Lays a queued card if its time has come, and returns whether it did.

    A card that can no longer be laid is dropped, and its owner is told.
    """
    for number, seat in enumerate(change.table.seats):
        move, same_card = seat.state.queued, seat.state.queued_since == wait.since
        if move is None or (same_card and wait.kind == "hold" and wait.next_seat == number):
            continue
        key, seat.state.queued, seat.state.queued_key = seat.state.queued_key, None, ""
        if same_card:
            try:
                change.move(number, move, key=key)
            except Refused:
                pass
            else:
                seat.state.missed = 0
                return True
        if " " not in move:  # It names no card, so nothing is left to explain.
            continue
        codes = {happened["public"]["code"] for entry in change.log for happened in entry.events}
        reason = change.table.rules.why_queue_dropped(codes)
        change.record([event("queue_dropped", seat=number, move=move, reason=reason)], number)
    return False
