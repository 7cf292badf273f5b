"""What a bot is given, and what it answers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from games.rules.contract import Game
from games.rules.events import Json
from games.rules.notation import LEAVE
from games.rules.options import Options


@dataclass(frozen=True)
class Sight:
    """All that a member in this seat knows, and nothing else."""

    seat: int
    options: Options
    view: Json
    legal: Sequence[str]
    """The seat's legal moves except `leave`, as bots never resign."""
    history: Sequence[Json]
    """Every event of the match so far, as this seat saw it."""

    @classmethod
    def of(
        cls, game: Game[Any], state: Any, seat: int, options: Options, history: Sequence[Json]
    ) -> "Sight":
        legal = [move for move in game.legal(state, seat) if move != LEAVE]
        return cls(seat, options, game.view(state, (seat,)), legal, history)


@dataclass(frozen=True)
class Choice:
    move: str
    reason: str = ""
    """A code that the coach puts into words, with `facts`."""
    facts: Mapping[str, Any] = field(default_factory=dict)


Policy = Callable[[Sight, Random], Choice]
"""A policy is called only while the match waits for its seat, so it always has a legal move."""
