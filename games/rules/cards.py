"""The deck. A card is its rank then its suit, such as `TH`."""

from collections.abc import Callable, Sequence

Card = str
Cards = tuple[Card, ...]
Shuffle = Callable[[Sequence[Card]], Cards]
"""Puts cards in an order, top first. The rules are handed one, and never make their own."""

RANKS = "23456789TJQKA"
SUITS = "CDHS"
DECK: Cards = tuple(rank + suit for suit in SUITS for rank in RANKS)
ACE = 14

_RANK_OF = {card: RANKS.index(card[0]) + 2 for card in DECK}


def is_card(text: str) -> bool:
    return text in _RANK_OF


def rank(card: Card) -> int:
    """The rank as a number from 2 to 14. The ace is high."""
    return _RANK_OF[card]


def suit(card: Card) -> str:
    return card[1]
