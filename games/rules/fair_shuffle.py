"""Shuffles that anyone can check afterwards. docs/players/shuffle.md specifies the method."""

import hmac
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import count
from struct import unpack

from games.rules.cards import DECK, Card, Cards

METHOD = "hmac-sha256-v1"
_WORD = 2**32
_DECK_ORDER = {card: index for index, card in enumerate(DECK)}


def commitment(seed: str) -> str:
    """The hash of the seed, which is shown before anybody sits down."""
    return sha256(seed.encode()).hexdigest()


def shuffle_key(seed: str, entropy: Sequence[str]) -> bytes:
    """Mixes the club's seed with each seat's randomness, in seat order."""
    return sha256(":".join([seed, *entropy]).encode()).digest()


def fair_shuffle(key: bytes, number: int, cards: Sequence[Card]) -> Cards:
    """The match's shuffle `number`, counted from 0. The order of `cards` does not affect it."""
    order = sorted(cards, key=_DECK_ORDER.__getitem__)
    words = _words(key, number)
    for last in range(len(order) - 1, 0, -1):
        choices = last + 1
        # Rejection sampling: words past the last whole multiple would favour the low positions.
        picked = next(word for word in words if word < _WORD - _WORD % choices) % choices
        order[last], order[picked] = order[picked], order[last]
    return tuple(order)


def _words(key: bytes, number: int) -> Iterator[int]:
    for block in count():
        yield from unpack(">8I", hmac.digest(key, f"{number}:{block}".encode(), "sha256"))
