"""The plain bots, which never bluff or look ahead, and are easy to beat."""

from random import Random

from games.bots.contract import Choice, Sight
from games.rules.bluffstopp.state import beating
from games.rules.cards import DECK, rank
from games.rules.hand_ranking import PAIR, strength
from games.rules.stop_the_bus import SWAP_ALL, after, best_move


def stop_the_bus(sight: Sight, chance: Random) -> Choice:
    """Makes the swap that gives the best hand now, and stops the bus with a pair or better."""
    hand = tuple(sight.view["seats"][sight.seat]["hand"])
    middle = tuple(sight.view["middle"])
    swap = best_move(hand, middle, swap_all=SWAP_ALL in sight.legal)
    kept, best = strength(hand), strength(after(swap, hand, middle)[0])
    if kept >= best and "stand" in sight.legal:
        return Choice("stand")
    if kept >= best and kept[0] >= PAIR and "stop" in sight.legal:
        return Choice("stop")
    stops = best[0] >= PAIR and sight.view["stopper"] is None
    return Choice(f"{swap} stop" if stops else swap)


def bluffstopp(sight: Sight, chance: Random) -> Choice:
    """Lays its lowest true card, else passes. Challenges a card that it holds, or a last card."""
    seats, pile = sight.view["seats"], sight.view["pile"]
    hand = seats[sight.seat]["hand"]
    if pile and (top := pile[-1])["seat"] != sight.seat:
        if top["claim"] in hand or not seats[top["seat"]]["cards"]:
            return Choice("challenge")
        if sight.view["hold"]:
            return Choice("allow")
    return true_card_or_pass(sight)


def true_card_or_pass(sight: Sight) -> Choice:
    hand, pile = sight.view["seats"][sight.seat]["hand"], sight.view["pile"]
    claims = beating(pile[-1]["claim"]) if pile else DECK
    card = min((card for card in hand if card in claims), key=rank, default=None)
    return Choice(f"lay {card} as {card}" if card else "pass")


def stress(sight: Sight, chance: Random) -> Choice:
    """Plays any card that fits."""
    return Choice(chance.choice(sight.legal))
