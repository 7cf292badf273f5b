"""Stop the Bus: the chance of winning the match, from the tokens that are left."""

from collections.abc import Callable, Mapping
from functools import partial
from math import comb, exp, factorial, prod

MY_PACE = 0.85
"""The rate at which the bot expects to lose tokens, relative to an opponent's."""
PLACE_WORTH = 0.25
"""Over a set number of deals: the worth of being above every opponent, beside that of a win."""
_STEP = 0.5
_NOTHING_AT_STAKE = 1e-12


def _lost_exactly(tokens: int, time: float) -> float:
    return time**tokens * exp(-time) / factorial(tokens)


def _chance_to_win(steps: int, mine: int, others: list[int]) -> float:
    """Models each seat's token losses as a Poisson process. The last seat to run out wins."""
    if not mine:
        return 0.0
    chance = 0.0
    for step in range(steps):
        time = _STEP * (step + 0.5)
        out = {n: 1 - sum(_lost_exactly(k, time) for k in range(n)) for n in set(others)}
        chance += _lost_exactly(mine - 1, MY_PACE * time) * prod(out[n] for n in others)
    return chance * MY_PACE * _STEP


def _worth_after(deals: int, mine: int, others: list[int]) -> float:
    """Models each seat's losses in the deals to come as binomial. The most tokens win."""

    def losses(rate: float) -> list[float]:
        return [comb(deals, n) * rate**n * (1 - rate) ** (deals - n) for n in range(deals + 1)]

    seats = len(others) + 1
    theirs, worth = losses(1 / seats), 0.0
    for lost, chance in enumerate(losses(MY_PACE / seats)):
        not_above = [sum(theirs[max(0, held - mine + lost) :]) for held in others]
        below = [sum(theirs[max(0, held - mine + lost + 1) :]) for held in others]
        place = (sum(not_above) + sum(below)) / (2 * len(others))
        worth += chance * (prod(not_above) + PLACE_WORTH * place)
    return worth


def costs(me: int, tokens: Mapping[int, int]) -> dict[int, float]:
    """What it costs me if each seat loses this deal: 1 for myself, 0 for the average opponent.

    It is better that the leader loses a token than that a seat that is nearly out does.
    """
    # The sum must run until the richest seat has surely run out, which a head start puts off.
    steps = 32 + 12 * max(0, max(tokens.values()) - 5)
    return _costs(me, tokens, partial(_chance_to_win, steps))


def costs_over_deals(me: int, tokens: Mapping[int, int], deals_to_come: int) -> dict[int, float]:
    """As `costs`, where nobody goes out and so many deals follow this one."""
    return _costs(me, tokens, partial(_worth_after, deals_to_come))


def _costs(
    me: int, tokens: Mapping[int, int], worth: Callable[[int, list[int]], float]
) -> dict[int, float]:
    others = [held for seat, held in tokens.items() if seat != me]
    by_tokens = {}
    for held in set(others):
        index = others.index(held)
        by_tokens[held] = worth(tokens[me], [*others[:index], held - 1, *others[index + 1 :]])
    usual = sum(by_tokens[held] for held in others) / len(others)
    at_stake = usual - worth(tokens[me] - 1, others)
    if at_stake < _NOTHING_AT_STAKE:
        return {seat: float(seat == me) for seat in tokens}
    return {
        seat: 1.0 if seat == me else (usual - by_tokens[held]) / at_stake
        for seat, held in tokens.items()
    }
