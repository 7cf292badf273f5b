"""Weighs a move against the others, by playing each out in the same imagined deals."""

from math import sqrt
from random import Random
from typing import Literal, NamedTuple

from games.bots.judging.position import Position

HEATS = ((24, 6), (40, 3), (56, 1))
"""The search for a rival move: the deals imagined in each heat, and the moves that survive it."""
BATCH, DEALS = 80, 400
"""The deals in each batch, and in all, that compare a move with its rival.

They are new samples, to avoid selection bias from the search.
"""
STANDARD_ERRORS = 3
LEAST_GAP = 0.04
"""The least difference in odds that counts. Less may come from the play-outs' simplifications."""


class Verdict(NamedTuple):
    kind: Literal["mistake", "good", "unclear"]
    goal: str
    odds: float
    rival: str
    """The strongest other move."""
    rival_odds: float
    error: float
    """The standard error of the difference between the two odds."""


def judge(position: Position, made: str, *, only_mistakes: bool = False) -> Verdict | None:
    """The verdict on a move, or None if there was no other. A Sight always gets the same one.

    `only_mistakes` finds the same mistakes sooner, by returning None early for other moves.
    """
    others = [move for move in position.moves() if move != made]
    if not others:
        return None
    chance = Random(len(position.sight.history))
    rival = _strongest(position, others, chance)
    own = theirs = squares = 0.0
    may_be_mistake = True
    for deals in range(BATCH, DEALS + 1, BATCH):
        for _ in range(BATCH):
            imagined = position.imagine(chance)
            one, other = position.play_out(imagined, made), position.play_out(imagined, rival)
            own, theirs, squares = own + one, theirs + other, squares + (one - other) ** 2
        loss = (theirs - own) / deals
        error = sqrt(max(0.0, squares / deals - loss**2) / (deals - 1))
        needed = max(LEAST_GAP, STANDARD_ERRORS * error * sqrt(deals / DEALS))
        may_be_mistake &= loss + error >= needed
        if only_mistakes and not may_be_mistake:
            return None
    figures = position.goal, own / DEALS, rival, theirs / DEALS, error
    if may_be_mistake and loss >= needed:
        return Verdict("mistake", *figures)
    return Verdict("good" if -loss >= needed else "unclear", *figures)


def _strongest(position: Position, moves: list[str], chance: Random) -> str:
    reached = dict.fromkeys(moves, 0.0)
    for deals, survivors in HEATS:
        if len(moves) == 1:
            break
        for _ in range(deals):
            imagined = position.imagine(chance)
            for move in moves:
                reached[move] += position.play_out(imagined, move)
        moves = sorted(moves, key=lambda move: -reached[move])[:survivors]
    return moves[0]
