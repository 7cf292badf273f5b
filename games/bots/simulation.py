"""Matches between bots, with no database and a simulated clock."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random
from typing import Any

from games.bots.contract import Policy, Sight
from games.bots.pace import DEFAULT_SPEED, pause
from games.rules.cards import Card, Cards
from games.rules.contract import Game
from games.rules.events import Event, Json, seen
from games.rules.options import HEAD_START, Options, head_starts
from games.rules.replay import Moment


class BotTable:
    """A match in memory, with what each seat has seen of it."""

    def __init__(
        self, game: Game[Any], policies: Sequence[Policy], options: Options, seed: str
    ) -> None:
        self.game, self.policies = game, policies
        self.options = game.check_setup(len(policies), options)
        # Two generators, so that changing a bot does not change the first deal of each seed.
        self._deck, self._whim = Random(f"{seed}:deck"), Random(f"{seed}:whim")
        self._histories: list[list[Json]] = [[] for _ in policies]
        self._happen(*game.start(len(policies), self.options, self.shuffle))

    def shuffle(self, cards: Sequence[Card]) -> Cards:
        return tuple(self._deck.sample(cards, len(cards)))

    def choose(self, seat: int, state: Any = None) -> str:
        """The move of the seat's bot, now or in another state."""
        sight = Sight.of(self.game, state or self.state, seat, self.options, self._histories[seat])
        return self.policies[seat](sight, self._whim).move

    def apply(self, seat: int | None, move: str) -> None:
        self._happen(*self.game.apply(self.state, seat, move, self.shuffle))

    def _happen(self, state: Any, events: list[Event]) -> None:
        self.state, self.events = state, events
        for eye, history in enumerate(self._histories):
            history.extend([seen(happened, (eye,)) for happened in events])


def play(
    game: Game[Any],
    policies: Sequence[Policy],
    options: Options,
    seed: str,
    speeds: Sequence[str] = (),
) -> Iterator[Moment]:
    """Plays one match. When several seats may act, the one whose pause ends first does."""
    speeds = speeds or [DEFAULT_SPEED] * len(policies)
    table, clock = BotTable(game, policies, options, seed), Random(f"{seed}:clock")
    now, due = 0.0, dict[int, float]()
    yield Moment(table.state, None, None, table.events)
    while table.state.places is None:
        wait = game.wait(table.state)
        # A seat that is still awaited does not start its pause again because another has moved.
        due = {s: due.get(s) or now + pause(wait, speeds[s], clock) for s in wait.seats}
        seat = min(due, key=due.__getitem__, default=None)
        if seat is None:
            (move,) = game.legal(table.state, None)
        else:
            now, move = due.pop(seat), table.choose(seat)
        table.apply(seat, move)
        yield Moment(table.state, seat, move, table.events)


@dataclass(frozen=True)
class Simulation:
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
    game: Game[Any],
    policies: Sequence[Policy],
    options: Options,
    matches: int,
    seed: int,
    speeds: Sequence[str] = (),
) -> Simulation:
    """Plays the matches and counts first places. The seats rotate after every match.

    A head start goes round with its bot.
    """
    seats, given = len(policies), head_starts(options)
    wins, moves = [0] * seats, 0
    for number in range(matches):
        seated = [(seat - number) % seats for seat in range(seats)]
        bots, paces = [policies[bot] for bot in seated], speeds and [speeds[bot] for bot in seated]
        terms = {**options, HEAD_START: [given[bot] for bot in seated]} if given else options
        *_, last = play(game, bots, terms, f"{seed}:{number}", paces)
        moves += last.state.step
        for bot, place in zip(seated, last.state.places, strict=True):
            wins[bot] += place == 1
    return Simulation(matches, wins, moves)
