"""Stress: why one play is better than another, from the cards that lie face up."""

from collections.abc import Sequence
from typing import NamedTuple

from games.bots.contract import Choice, Sight
from games.bots.judging.position import PLAYED_OUT
from games.bots.sharp.stress import with_reason
from games.rules.cards import Card
from games.rules.notation import parse


class _Left(NamedTuple):
    """What a play leaves, refills apart."""

    own_run: int
    """The most cards that the seat can play in a row, this one included."""
    their_run: int
    their_cards: int
    """How many of the opponent's cards fit at once."""
    own_ranks: int
    own_later: int
    their_later: int
    """How many of the opponent's cards can come to fit, if both seats play on."""


def why(sight: Sight, better: str, worse: str) -> Choice:
    good, bad = _left(sight, better), _left(sight, worse)
    hint, other = with_reason(sight, better), with_reason(sight, worse)
    if hint.reason == "starts_run" != other.reason:
        return hint
    if good.own_run > bad.own_run:
        return Choice(better, "longer_run", {"count": good.own_run})
    if hint.reason in ("blocks", "opens_nothing") and bad.their_cards:
        return hint
    if good.their_cards < bad.their_cards:
        return Choice(better, "fewer_fit")
    if good.their_run < bad.their_run:
        return Choice(better, "shorter_run")
    if good.their_later < bad.their_later:
        return Choice(better, "fewer_fit_later")
    if good.own_later > bad.own_later:
        return Choice(better, "more_fit_later")
    return Choice(better, "keeps_variety" if good.own_ranks > bad.own_ranks else PLAYED_OUT)


def _left(sight: Sight, move: str) -> _Left:
    seats, neighbours = sight.view["seats"], sight.view["neighbours"]
    card, covered = parse(move)[1]
    mine = [each for each in seats[sight.seat]["work"] if each and each != card]
    theirs = [each for each in seats[1 - sight.seat]["work"] if each]
    tops = [card if pile["top"] == covered else pile["top"] for pile in sight.view["centre"]]

    def run(hand: Sequence[Card], first: Card, second: Card) -> int:
        runs = (
            1 + run([each for each in hand if each != played], played, other)
            for top, other in ((first, second), (second, first))
            for played in hand
            if played[0] in neighbours[top[0]]
        )
        return max(runs, default=0)

    def later(cards: set[Card], first: Card, second: Card) -> set[Card]:
        found = set()
        for top, other in ((first, second), (second, first)):
            for played in cards:
                if played[0] in neighbours[top[0]]:
                    found |= {played} | later(cards - {played}, played, other)
        return found

    reached = later({*mine, *theirs}, *tops)
    return _Left(
        own_run=1 + run(mine, *tops),
        their_run=run(theirs, *tops),
        their_cards=sum(any(each[0] in neighbours[top[0]] for top in tops) for each in theirs),
        own_ranks=len({each[0] for each in mine}),
        own_later=len(reached.intersection(mine)),
        their_later=len(reached.intersection(theirs)),
    )
