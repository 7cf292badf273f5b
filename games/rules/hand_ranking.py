"""How Stop the Bus ranks three cards."""

from collections.abc import Iterable

from games.rules.cards import Card, rank

KINDS = ("high_card", "pair", "flush", "run", "running_flush", "three_of_a_kind")
HIGH_CARD, PAIR, FLUSH, RUN, RUNNING_FLUSH, THREE_OF_A_KIND = range(6)

Strength = tuple[int, ...]
"""The kind, then the ranks that order hands within it. The greater is the better hand."""


def strength(hand: Iterable[Card]) -> Strength:
    first, second, third = hand
    low, middle, high = sorted((rank(first), rank(second), rank(third)))
    flush = first[1] == second[1] == third[1]
    if low == high:
        return (THREE_OF_A_KIND, high)
    if middle in (low, high):
        return (PAIR, middle, high if middle == low else low)
    if high - low == 2:
        return (RUNNING_FLUSH if flush else RUN, high)
    return (FLUSH if flush else HIGH_CARD, high, middle, low)


def in_telling_order(hand: Iterable[Card]) -> list[Card]:
    """The cards in the order in which they are compared: a pair first, then high to low."""
    cards = list(hand)
    ranks = [rank(card) for card in cards]
    return sorted(cards, key=lambda card: (ranks.count(rank(card)), rank(card)), reverse=True)


def kind_of(hand: Iterable[Card]) -> str:
    return KINDS[strength(hand)[0]]
