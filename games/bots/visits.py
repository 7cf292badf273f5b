"""How often members must come to a correspondence table, with bots standing in for them."""

from collections.abc import Sequence
from random import Random
from typing import Any

from games.bots.contract import Policy
from games.bots.simulation import BotTable
from games.rules.contract import Game
from games.rules.options import Options
from games.rules.standing_orders import asked

PASS = "pass"


def count_visits(
    game: Game[Any],
    policies: Sequence[Policy],
    options: Options,
    seed: str,
    *,
    ask_always: bool,
    queueing: bool = True,
) -> int:
    """Counts the visits in one match.

    A player comes only when the match waits for them, and stays until it no longer does.
    """
    table, arrivals = BotTable(game, policies, options, seed), Random(f"{seed}:arrivals")
    seats = range(len(policies))
    visits, visitor, ordered = 0, None, None
    queued: tuple[int, int, str] | None = None
    while table.state.places is None:
        wait = game.wait(table.state)
        if wait.kind == "hold" and wait.since != ordered:
            ordered, to_ask = wait.since, asked(wait, seats, seats if ask_always else ())
            for seat in wait.seats:
                if seat not in to_ask:
                    table.apply(seat, game.waive_move)
        elif wait.kind == "turn" and queued and queued[0] == wait.since:
            table.apply(*queued[1:])
        else:
            if visitor is None or visitor not in wait.seats:
                visitor, visits = arrivals.choice(wait.seats), visits + 1
            move = table.choose(visitor)
            if move == game.waive_move and visitor == wait.next_seat and queueing:
                after = _move_after(table, visitor)
                if after == PASS:
                    move = PASS
                else:
                    queued = (wait.since, visitor, after)
            table.apply(visitor, move)
    return visits


def _move_after(table: BotTable, seat: int) -> str:
    """What the seat will do when the hold ends."""
    (proceed,) = table.game.legal(table.state, None)
    state, _ = table.game.apply(table.state, None, proceed, table.shuffle)
    return table.choose(seat, state)
