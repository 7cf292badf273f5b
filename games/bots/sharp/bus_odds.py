"""Stop the Bus: the chance of winning the match, from the tokens that are left."""

from collections.abc import Mapping
from math import exp, factorial, prod

MY_PACE = 0.85
"""How fast the bot expects to lose tokens, against an opponent's 1."""
_STEP = 0.5
_TIMES = [_STEP * (n + 0.5) for n in range(32)]


def _lost_exactly(tokens: int, time: float) -> float:
    return time**tokens * exp(-time) / factorial(tokens)


def _chance_to_win(mine: int, others: list[int]) -> float:
    """Each seat loses tokens at random moments. The winner is the one that runs out last."""
    if not mine:
        return 0.0
    chance = 0.0
    for time in _TIMES:
        out = {n: 1 - sum(_lost_exactly(k, time) for k in range(n)) for n in set(others)}
        chance += _lost_exactly(mine - 1, MY_PACE * time) * prod(out[n] for n in others)
    return chance * MY_PACE * _STEP


def costs(me: int, tokens: Mapping[int, int]) -> dict[int, float]:
    """What it costs me if each seat loses this deal: 1 for myself, 0 for the average opponent.

    It is better that the leader loses a token than that a seat that is nearly out does.
    """
    others = [held for seat, held in tokens.items() if seat != me]
    by_tokens = {}
    for held in set(others):
        index = others.index(held)
        after = [*others[:index], held - 1, *others[index + 1 :]]
        by_tokens[held] = _chance_to_win(tokens[me], after)
    usual = sum(by_tokens[held] for held in others) / len(others)
    at_stake = usual - _chance_to_win(tokens[me] - 1, others)
    return {
        seat: 1.0 if seat == me else (usual - by_tokens[held]) / at_stake
        for seat, held in tokens.items()
    }
