"""Matches between bots, with no database and a pretended clock."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random
from typing import Any

from games.bots.contract import Policy, Sight
from games.bots.pace import DEFAULT_SPEED, pause
from games.rules.cards import Card, Cards
from games.rules.contract import Game
from games.rules.events import Json, seen
from games.rules.options import Options
from games.rules.replay import Moment


def play(
    game: Game[Any], policies: Sequence[Policy], options: Options, seed: str
) -> Iterator[Moment]:
    """One match. Of the seats awaited, the one whose pause ends first acts, as at a table."""
    seats = range(len(policies))
    options = game.check_setup(len(seats), options)
    # Apart, so that a change to a bot leaves the first deal of each seed as it was.
    deck, clock, whim = (Random(f"{seed}:{use}") for use in ("deck", "clock", "whim"))

    def shuffle(cards: Sequence[Card]) -> Cards:
        return tuple(deck.sample(cards, len(cards)))

    histories: list[list[Json]] = [[] for _ in seats]
    now, due = 0.0, dict[int, float]()
    state, events = game.start(len(seats), options, shuffle)
    yield Moment(state, None, None, events)
    while state.places is None:
        for eye, history in enumerate(histories):
            history.extend([seen(happened, (eye,)) for happened in events])
        wait = game.wait(state)
        # A seat that is still awaited does not start its pause again because another has moved.
        due = {s: due.get(s) or now + pause(wait, DEFAULT_SPEED, clock) for s in wait.seats}
        seat = min(due, key=due.__getitem__, default=None)
        if seat is None:
            (move,) = game.legal(state, None)
        else:
            now = due.pop(seat)
            move = policies[seat](Sight.of(game, state, seat, options, histories[seat]), whim).move
        state, events = game.apply(state, seat, move, shuffle)
        yield Moment(state, seat, move, events)


@dataclass(frozen=True)
class Outcome:
    matches: int
    wins: list[int]
    """First places, shared ones included, in the order in which the bots were listed."""
    moves: int

    def interval(self, bot: int) -> tuple[float, float]:
        """Wilson's 95% interval for a bot's share of the matches."""
        z, share = 1.96, self.wins[bot] / self.matches
        pull = z * z / self.matches
        spread = z * sqrt((share * (1 - share) + pull / 4) / self.matches)
        centre = share + pull / 2
        return max(0.0, (centre - spread) / (1 + pull)), (centre + spread) / (1 + pull)


def simulate(
    game: Game[Any], policies: Sequence[Policy], options: Options, matches: int, seed: int
) -> Outcome:
    """Each bot moves one seat round the table after every match."""
    seats = len(policies)
    wins, moves = [0] * seats, 0
    for number in range(matches):
        seated = [(seat - number) % seats for seat in range(seats)]
        *_, last = play(game, [policies[bot] for bot in seated], options, f"{seed}:{number}")
        moves += last.state.step
        for bot, place in zip(seated, last.state.places, strict=True):
            wins[bot] += place == 1
    return Outcome(matches, wins, moves)
