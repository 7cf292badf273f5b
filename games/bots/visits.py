"""Counts the visits that a correspondence match takes, with bots playing the members."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from games.bots.contract import Policy
from games.bots.simulation import BotTable
from games.rules.contract import Game
from games.rules.options import Options
from games.rules.standing_orders import Orders, let_go, next_ordered

PASS = "pass"


class Visits(NamedTuple):
    total: int
    empty: int
    """The visits in which the player did nothing but allow."""


def count_visits(
    game: Game[Any],
    policies: Sequence[Policy],
    options: Options,
    seed: str,
    *,
    ask_always: bool,
    queueing: bool = True,
) -> int:
    """The visits in one match, with no standing order but `ask_always`."""
    orders = Orders("always" if ask_always else "default")
    return visits_under(orders, game, policies, options, seed, queueing=queueing).total


def visits_under(
    orders: Orders,
    game: Game[Any],
    policies: Sequence[Policy],
    options: Options,
    seed: str,
    *,
    queueing: bool = True,
) -> Visits:
    """Counts the visits in one match, in which every seat has these orders.

    A player comes only when the match waits for them, and stays until it no longer does.
    """
    table, arrivals = BotTable(game, policies, options, seed), Random(f"{seed}:arrivals")
    everybody = dict.fromkeys(range(len(policies)), orders)
    visitor, answered = None, None
    did_something: list[bool] = []
    queued: tuple[int, int, str] | None = None
    while table.state.places is None:
        wait = game.wait(table.state)
        if ordered := next_ordered(game, table.state, everybody):
            table.apply(*ordered)
        elif wait.kind == "hold" and wait.since != answered:
            answered = wait.since
            for seat in let_go(wait, everybody):
                table.apply(seat, game.waive_move)
        elif wait.kind == "turn" and queued and queued[0] == wait.since:
            table.apply(*queued[1:])
        else:
            if visitor is None or visitor not in wait.seats:
                visitor = arrivals.choice(wait.seats)
                did_something.append(False)
            move = table.choose(visitor)
            if move != game.waive_move:
                did_something[-1] = True
            elif visitor == wait.next_seat and queueing:
                did_something[-1] = True
                after = _move_after(table, visitor)
                if after == PASS:
                    move = PASS
                else:
                    queued = (wait.since, visitor, after)
            table.apply(visitor, move)
    return Visits(len(did_something), did_something.count(False))


def _move_after(table: BotTable, seat: int) -> str:
    """What the seat will do when the hold ends."""
    (proceed,) = table.game.legal(table.state, None)
    state, _ = table.game.apply(table.state, None, proceed, table.shuffle)
    return table.choose(seat, state)
