"""Simple bots to measure the others against. They play in simulations, never at tables."""

from random import Random

from games.bots import plain
from games.bots.contract import Choice, Policy, Sight
from games.rules.bluffstopp.state import beating
from games.rules.cards import rank, suit
from games.rules.notation import parse


def bluffer(sight: Sight, chance: Random) -> Choice:
    """Plays as the plain bot, but lays its lowest card as the lowest claim instead of passing."""
    choice = plain.bluffstopp(sight, chance)
    if choice.move != "pass":
        return choice
    card = min(sight.view["seats"][sight.seat]["hand"], key=rank)
    return Choice(f"lay {card} as {beating(sight.view['pile'][-1]['claim'])[0]}")


def challenger(sight: Sight, chance: Random) -> Choice:
    """Plays as the plain bot, but challenges every card."""
    pile = sight.view["pile"]
    if pile and pile[-1]["seat"] != sight.seat:
        return Choice("challenge")
    return plain.bluffstopp(sight, chance)


def reckless(sight: Sight, chance: Random) -> Choice:
    """Plays as `challenger`, but claims an ace on half of its leads."""
    choice = challenger(sight, chance)
    _, cards = parse(choice.move)
    hand = sight.view["seats"][sight.seat]["hand"]
    if cards and len(hand) > 1 and chance.random() < 0.5:
        return Choice(f"lay {cards[0]} as A{suit(cards[0])}")
    return choice


YARDSTICKS: dict[str, dict[str, Policy]] = {
    "bluffstopp": {"bluffer": bluffer, "challenger": challenger, "reckless": reckless},
}
