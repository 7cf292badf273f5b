"""What a game provides so that its decisions can be judged, and played again."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from games.bots.contract import Sight
from games.rules.contract import Game, State
from games.rules.events import Event, Json, seen
from games.rules.notation import LEAVE
from games.rules.options import Options
from games.rules.replay import Moment

PLAYED_OUT = "played_out"
"""The reason for a move that did better in the play-outs, where no plainer one is true."""


class Decision(NamedTuple):
    step: int
    """The step at which the seat decided. Its move made the next one."""
    move: str


class Position(ABC):
    """A seat's choice. It is made from the Sight alone, so no hidden card can reach it."""

    goal: str
    """A code for the outcome whose odds are estimated."""

    def __init__(self, sight: Sight) -> None:
        self.sight, self.me, self.view = sight, sight.seat, sight.view

    @abstractmethod
    def moves(self) -> list[str]:
        """The moves that are worth weighing."""

    @abstractmethod
    def imagine(self, chance: Random) -> Any:
        """A sample of the unseen cards, with the random numbers for the play that follows."""

    @abstractmethod
    def play_out(self, imagined: Any, move: str) -> float:
        """1 if the move reaches the goal and 0 if not. It leaves `imagined` unchanged."""

    @abstractmethod
    def dealt_afresh(self, chance: Random) -> State:
        """A state at step 0 that the seat cannot tell from this position."""

    def events_so_far(self, state: Any) -> list[Event]:
        """This deal's events, for a match that starts from `dealt_afresh`. Bots read them."""
        return [
            {
                "public": {name: fact for name, fact in happened.items() if name != "known"},
                "secrets": dict(happened.get("known", {})),
            }
            for happened in self.this_deal()
        ]

    def this_deal(self) -> Sequence[Json]:
        history = self.sight.history
        dealt = next(n for n in reversed(range(len(history))) if history[n]["code"] == "deal")
        return history[dealt:]

    @classmethod
    def decisions(
        cls, moments: Sequence[Moment], seat: int, unchosen: Collection[int]
    ) -> list[Decision]:
        """The seat's moves, except at `unchosen` steps: missed turns and standing orders."""
        return [
            Decision(step - 1, moment.move)
            for step, moment in enumerate(moments)
            if moment.seat == seat and moment.move and moment.move != LEAVE
            if step not in unchosen
        ]

    @staticmethod
    @abstractmethod
    def reached_goal(later: Iterator[Json], seat: int) -> bool | None:
        """Whether the goal was reached in the `later` public events. None if play was cut short."""


def sights(
    game: Game[Any], options: Options, moments: Sequence[Moment], seat: int, steps: Sequence[int]
) -> Iterator[Sight]:
    """What the seat knew at each of these steps, which must be in order."""
    history: list[Json] = []
    told = 0
    for step in steps:
        history += [seen(each, (seat,)) for m in moments[told : step + 1] for each in m.events]
        told = step + 1
        yield Sight.of(game, moments[step].state, seat, options, tuple(history))
