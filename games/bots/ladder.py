"""Five bots for each game, weakest first, made from the plain and the sharp one."""

from dataclasses import dataclass
from random import Random

from games.bots import plain
from games.bots.contract import Choice, Policy, Sight
from games.bots.sharp import bluffstopp, stop_the_bus, stress
from games.rules.bluffstopp.state import beating
from games.rules.cards import DECK, rank

RUNGS = ("chick", "rabbit", "badger", "fox", "owl")
SPEED_OF = dict(zip(RUNGS, ("gentle", "easy", "steady", "quick", "fierce"), strict=True))
"""In a race, each rung has a speed of its own."""


@dataclass(frozen=True)
class Sometimes:
    """Makes this share of its moves by the first policy, and the rest by the second."""

    share: float
    first: Policy
    second: Policy

    def __call__(self, sight: Sight, chance: Random) -> Choice:
        return (self.first if chance.random() < self.share else self.second)(sight, chance)


def careless_swap(sight: Sight, chance: Random) -> Choice:
    """Any move that does not stop the bus."""
    return Choice(chance.choice([move for move in sight.legal if not move.endswith("stop")]))


@dataclass(frozen=True, kw_only=True)
class Bluffer:
    """Bluffstopp's plain bot with random bluffs and challenges. Each field is a probability."""

    bluffs: float
    """The chance that it bluffs when it has no true card."""
    shows_off: float = 0
    """The chance that it bluffs, with any legal claim, although it has a true card."""
    doubts: float
    """The chance that it challenges a card for no reason."""
    overlooks: float = 0
    """The chance that it allows a last card, or a claim of a card in its own hand."""

    def __call__(self, sight: Sight, chance: Random) -> Choice:
        choice = plain.bluffstopp(sight, chance)
        if "allow" in sight.legal:
            odds = 1 - self.overlooks if choice.move == "challenge" else self.doubts
            return Choice("challenge" if chance.random() < odds else "allow")
        if choice.move == "challenge":  # It has already allowed this card.
            choice = plain.true_card_or_pass(sight)
        hand, pile = sight.view["seats"][sight.seat]["hand"], sight.view["pile"]
        claims, card = beating(pile[-1]["claim"]) if pile else DECK, min(hand, key=rank)
        if choice.move == "pass" and chance.random() < self.bluffs:
            return Choice(f"lay {card} as {chance.choice(claims[:3])}")
        if len(hand) > 1 and chance.random() < self.shows_off:
            return Choice(f"lay {card} as {chance.choice(claims)}")
        return choice


def _ladder(*policies: Policy) -> dict[str, Policy]:
    return dict(zip(RUNGS, policies, strict=True))


LADDERS = {
    "stop-the-bus": _ladder(
        Sometimes(0.7, careless_swap, plain.stop_the_bus),
        Sometimes(0.4, careless_swap, plain.stop_the_bus),
        Sometimes(0.18, careless_swap, plain.stop_the_bus),
        plain.stop_the_bus,
        stop_the_bus.choose,
    ),
    "bluffstopp": _ladder(
        Bluffer(bluffs=0.35, shows_off=0.25, doubts=0.15, overlooks=0.7),
        Bluffer(bluffs=0.2, shows_off=0.1, doubts=0.04, overlooks=0.5),
        Bluffer(bluffs=0.8, doubts=0.06),
        Sometimes(0.4, bluffstopp.choose, Bluffer(bluffs=0.9, doubts=0.1)),
        bluffstopp.choose,
    ),
    "stress": _ladder(
        plain.stress,
        plain.stress,
        plain.stress,
        Sometimes(0.5, stress.choose, plain.stress),
        stress.choose,
    ),
}
