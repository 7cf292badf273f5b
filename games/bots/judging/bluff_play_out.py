"""Bluffstopp played to the end of a deal by simple players, fast enough to do thousands of times.

A card is one bit, lowest rank first, and a hand is their sum. A player lays their lowest true
card, and if they have none they bluff as often as they have been seen to. They challenge a card
that they hold or that was shown, a last card, and others as often as they have been seen to.
"""

from itertools import cycle
from typing import NamedTuple

from games.rules.bluffstopp.rounds import PENALTY
from games.rules.bluffstopp.state import beating
from games.rules.cards import DECK, rank

BIT = {card: 1 << index for index, card in enumerate(sorted(DECK, key=rank))}
CARD = {bit: card for card, bit in BIT.items()}
MOST_TURNS = 400
_BEATING = {0: sum(CARD)} | {BIT[card]: sum(map(BIT.__getitem__, beating(card))) for card in DECK}


class ImaginedDeal(NamedTuple):
    hands: list[int]
    top: int
    """The card that really lies on top of the pile."""
    talon: list[int]
    luck: list[float]


class PlayOutStart(NamedTuple):
    """What is public, and how each seat has behaved."""

    me: int
    others: dict[int, tuple[int, ...]]
    """For each seat in play: the other seats, in the order of their turns."""
    passed: int
    """A bit mask of the seats that have passed."""
    yet_to_answer: tuple[int, ...]
    layer: int | None
    claim: int
    shown: int
    bluffs: list[float]
    doubts: list[float]


def play_out(
    start: PlayOutStart, imagined: ImaginedDeal, shape: str, card: int, claim: int
) -> tuple[int | None, list[int]]:
    """The deal's winner and the hands then, after a move of this shape by the seat `start.me`."""
    hands, talon, luck = list(imagined.hands), list(imagined.talon), cycle(imagined.luck).__next__
    others, bluffs, doubts = start.others, start.bluffs, start.doubts
    me, passed, shown = start.me, start.passed, start.shown
    layer, challenger, answering = me, None, start.yet_to_answer
    if card:
        hands[me] -= card
        answering = others[me]
    else:
        assert start.layer is not None, "only a card can be passed, allowed or challenged"
        layer, card, claim = start.layer, imagined.top, start.claim
        if shape == "challenge":
            challenger, answering = me, ()
        elif shape == "pass":
            passed |= 1 << me
    for _ in range(MOST_TURNS):
        for seat in answering:
            exposed = card != claim and (claim & (hands[seat] | shown) or not hands[layer])
            if exposed or luck() < doubts[seat]:
                challenger = seat
                break
        if challenger is not None:
            if challenger == layer:
                loser, layer = layer, others[layer][0]
            elif card == claim:
                loser = challenger
            else:
                loser, layer = layer, challenger
            # When the talon runs out, the rest of the penalty is left out.
            hands[loser] += sum(talon[-PENALTY:])
            del talon[-PENALTY:]
            challenger, claim = None, 0
        if not hands[layer]:
            return layer, hands
        higher, card = _BEATING[claim], 0
        if claim and higher:
            for turn in others[layer]:
                if passed >> turn & 1:
                    continue
                hand = hands[turn]
                if fitting := hand & higher:
                    card = claim = fitting & -fitting
                    break
                if hand & (hand - 1) and luck() < bluffs[turn]:
                    card, claim = hand & -hand, higher & -higher
                    break
                passed |= 1 << turn
        if card:
            layer = turn
        else:
            passed, card = 0, hands[layer] & -hands[layer]
            claim = card
        hands[layer] -= card
        answering = others[layer]
    return None, hands
