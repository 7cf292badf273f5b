"""Any moment of a match, rebuilt from its shuffles and moves."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from games.rules.cards import Card, Cards
from games.rules.contract import Game
from games.rules.events import Event
from games.rules.options import Options


class WrongShuffle(ValueError):
    """The recorded shuffles are not the ones that the match needs."""


class RecordedShuffles:
    """Hands out recorded shuffles in order, checking that each holds the cards asked for."""

    def __init__(self, shuffles: Sequence[Cards]) -> None:
        self.shuffles = shuffles
        self.used = 0

    def __call__(self, cards: Sequence[Card]) -> Cards:
        self.used += 1
        if self.used > len(self.shuffles):
            raise WrongShuffle(f"shuffle {self.used} is needed, and missing")
        order = self.shuffles[self.used - 1]
        if sorted(order) != sorted(cards):
            raise WrongShuffle(f"shuffle {self.used} must hold the {len(cards)} cards shuffled")
        return order


class Moment(NamedTuple):
    """A state, with the move that led to it and that move's events. Step 0 has no move."""

    state: Any
    seat: int | None
    move: str | None
    events: list[Event]


def replay(
    game: Game[Any],
    seats: int,
    options: Options,
    shuffles: RecordedShuffles,
    moves: Iterable[tuple[int | None, str]],
) -> Iterator[Moment]:
    state, events = game.start(seats, options, shuffles)
    yield from replay_from(game, Moment(state, None, None, events), shuffles, moves)


def replay_from(
    game: Game[Any],
    first: Moment,
    shuffles: RecordedShuffles,
    moves: Iterable[tuple[int | None, str]],
) -> Iterator[Moment]:
    yield first
    state = first.state
    for seat, move in moves:
        state, events = game.apply(state, seat, move, shuffles)
        yield Moment(state, seat, move, events)
