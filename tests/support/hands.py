"""Matches set up card by card, for tests of the rules."""

from dataclasses import replace
from random import Random

import pytest

from games.rules import GAMES
from games.rules.cards import DECK
from games.rules.contract import Refused


def cards(text):
    return tuple(text.split())


def stacked(top):
    """The deck with these cards on top."""
    top = cards(top) if isinstance(top, str) else tuple(top)
    return (*top, *(card for card in DECK if card not in top))


class Play:
    """A match whose shuffles are the ones given, and after those are seeded."""

    def __init__(self, key, seats, *shuffles, seed=0, **options):
        self.game, self.seats, self.options = GAMES[key], seats, options
        self.coming, self.shuffles, self.moves = list(shuffles), [], []
        self._chance = Random(seed)
        self.state, self.events = self.game.start(seats, options, self.shuffle)
        self.history = list(self.events)

    @classmethod
    def dealt(cls, key, hands, rest="", **options):
        """The last seat deals, so seat 0 moves first. `rest` lies on top of what is left."""
        cut = stacked([*DECK[1 : len(hands)], "2D"])
        one_by_one = [card for lap in zip(*map(cards, hands), strict=True) for card in lap]
        return cls(key, len(hands), cut, stacked([*one_by_one, *cards(rest)]), **options)

    def shuffle(self, cards):
        order = self.coming.pop(0) if self.coming else self._chance.sample(cards, len(cards))
        assert sorted(order) == sorted(cards)
        self.shuffles.append(tuple(order))
        return tuple(order)

    def set(self, **fields):
        self.state = replace(self.state, **fields)
        return self

    def move(self, seat, move):
        self.state, self.events = self.game.apply(self.state, seat, move, self.shuffle)
        self.moves.append((seat, move))
        self.history += self.events
        return self

    def do(self, script):
        """Moves such as `0 lay 2C as 9H; proceed`. The table's have no seat."""
        for step in script.split(";"):
            first, _, rest = step.strip().partition(" ")
            self.move(int(first), rest) if first.isdigit() else self.move(None, first)
        return self

    def refusal(self, seat, move):
        with pytest.raises(Refused) as refused:
            self.game.apply(self.state, seat, move, self.shuffle)
        return refused.value

    def legal(self, seat):
        return self.game.legal(self.state, seat)

    def view(self, *eyes):
        return self.game.view(self.state, eyes)

    @property
    def wait(self):
        return self.game.wait(self.state)

    @property
    def codes(self):
        """Of the latest move's events."""
        return [happened["public"]["code"] for happened in self.events]

    def record(self):
        return {
            "format": 1,
            "game": self.game.key,
            "options": self.options,
            "seats": [f"Seat {seat}" for seat in range(self.seats)],
            "shuffles": [" ".join(order) for order in self.shuffles],
            "moves": [{"seat": seat, "move": move} for seat, move in self.moves],
            "places": list(self.state.places),
        }
