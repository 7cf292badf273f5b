"""What the rules of every game provide. The engine knows a game's rules through this alone."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from dataclasses import dataclass, replace
from random import Random
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

from games.rules.cards import Shuffle
from games.rules.events import Event, Json, event
from games.rules.notation import END, LEAVE, parse
from games.rules.options import HEAD_START, BadSetup, Option, Options, Value, complete
from games.rules.seating import places_by


class Refused(Exception):
    """A move that the rules do not allow. Its code never depends on another seat's cards."""

    def __init__(self, code: str, *, lock: float = 0, shown: Event | None = None) -> None:
        super().__init__(code)
        self.code = code
        self.lock = lock
        """Seconds for which the seat may not try again."""
        self.shown = shown
        """What the whole table sees of the attempt, if anything."""


class Wait(NamedTuple):
    """Whom a match waits for, from public facts only. The club's clocks follow it.

    turn:  one seat must move.
    hold:  these seats may answer the top card, until the table proceeds.
    ready: these seats must say that they are ready.
    count: nobody can move, and the table will.
    race:  any of these seats can move, and one must.
    """

    kind: Literal["turn", "hold", "ready", "count", "race"]
    seats: tuple[int, ...]
    since: int
    """The step at which this wait began."""
    after_result: bool = False
    """The first turn after a deal's result, which players need a moment to take in."""
    next_seat: int | None = None
    """In a hold: the seat that has the turn."""
    last_card: bool = False
    """In a hold: the deal is won if nobody challenges."""
    high_stakes: bool = False
    """In a hold: everybody is asked who has not ordered quiet."""
    after_challenge: bool = False
    """A card has just been turned over, and stays in view until this turn is taken."""

    def has_turn(self, seat: int) -> bool:
        return seat == self.next_seat if self.kind == "hold" else seat in self.seats


class TurnSeconds(NamedTuple):
    default: int
    shortest: int
    longest: int


@dataclass(frozen=True, kw_only=True)
class State:
    """A match's state. Fields hold only scalars and tuples, so that it round-trips as JSON."""

    step: int = 0
    places: tuple[int, ...] | None = None
    """Each seat's place, or None until the match is over."""
    ended: bool = False
    """Whether the table's move `end` finished the match as it stood."""


S = TypeVar("S", bound=State)


class Game(ABC, Generic[S]):
    key: ClassVar[str]
    name: ClassVar[str]
    seats: ClassVar[range]
    options: ClassVar[tuple[Option, ...]]
    seat_moves: ClassVar[frozenset[str]]
    """The shapes of the moves that a seat makes, besides `leave`."""
    table_moves: ClassVar[frozenset[str]] = frozenset()
    """The moves that the table makes, besides `end`."""
    waive_move: ClassVar[str] = "allow"
    """The move by which a seat declines to challenge. The club makes it for a seat that is late."""
    blind_moves: ClassVar[frozenset[str]] = frozenset()
    """The moves that are legal whatever the hand holds, so that it can stay covered."""
    orders: ClassVar[tuple[str, ...]] = ()
    """The standing orders that `ordered_move` follows. Each is on or off."""
    version: ClassVar[int] = 1
    live_turn: ClassVar[TurnSeconds] = TurnSeconds(45, 15, 300)
    has_turns: ClassVar[bool] = True
    """A game without turns is a race. It is live only, and unrated if a program plays it."""
    state_type: type[S]

    @property
    def house_rules(self) -> list[Option]:
        """The options that are the same for every seat."""
        return [option for option in self.options if option.name != HEAD_START]

    def check_setup(self, seats: int, options: Options) -> dict[str, Value]:
        """Every option's value. Raises BadSetup."""
        if seats not in self.seats:
            least, most = self.seats[0], self.seats[-1]
            allowed = f"{least} to {most}" if least < most else str(least)
            raise BadSetup(f"{self.name} takes {allowed} seats, not {seats}")
        chosen = complete(self.options, options)
        if isinstance(given := chosen.get(HEAD_START), list) and len(given) != seats:
            raise BadSetup(f"option {HEAD_START} must have {seats} numbers, one for each seat")
        return chosen

    def with_defaults(self, stored: Options) -> dict[str, Value]:
        """A stored match's options, with the default of each one that was added since."""
        return {option.name: option.default for option in self.options} | dict(stored)

    def start(self, seats: int, options: Options, shuffle: Shuffle) -> tuple[S, list[Event]]:
        events: list[Event] = []
        return self._start(seats, self.check_setup(seats, options), shuffle, events), events

    def apply(
        self, state: S, seat: int | None, move: str, shuffle: Shuffle
    ) -> tuple[S, list[Event]]:
        """The state after a move by a seat, or by the table (None). Raises Refused."""
        shape, _ = parse(move)
        if state.places is not None:
            raise Refused("match_over")
        if shape not in (LEAVE, END) and shape not in self.seat_moves | self.table_moves:
            raise Refused("malformed")
        if (seat is None) != (shape == END or shape in self.table_moves):
            raise Refused("seat_only" if seat is None else "table_only")
        if seat is not None and seat not in self.in_play(state):
            raise Refused("not_in_play")
        state = replace(state, step=state.step + 1)
        if move == END:
            return self._end(replace(state, ended=True)), [event(END)]
        events: list[Event] = []
        return self._apply(state, seat, move, shuffle, events), events

    def legal(self, state: S, seat: int | None) -> list[str]:
        """The moves that `apply` takes from this seat, or from the table (None), except `end`."""
        if state.places is not None:
            return []
        if seat is None:
            return list(self.table_moves) if self.wait(state).kind in ("hold", "count") else []
        return [*self._legal(state, seat), LEAVE] if seat in self.in_play(state) else []

    def check_fresh(self, state: S, move: str, seen_step: int) -> None:
        """Refuses a move if what it responds to has changed since the step that its player saw."""
        if seen_step < self.wait(state).since:
            raise Refused("stale")

    def standing(self, state: S, seat: int) -> int:
        """How well a seat in play is doing, from public facts. More is better."""
        return 0

    def ordered_move(self, state: S, seat: int, given: Collection[str]) -> str | None:
        """The move that these orders make for an awaited seat, from what that seat can see."""
        return None

    def why_queue_dropped(self, codes: Collection[str]) -> str:
        """The reason given when events with these codes have invalidated a queued move."""
        return "changed"

    def dump(self, state: S) -> Json:
        return dict(vars(state))

    def load(self, snapshot: Json) -> S:
        return self.state_type(**{name: _frozen(value) for name, value in snapshot.items()})

    def _end(self, state: S) -> S:
        """Places the seats as they stand. A game that plays on after a seat is out overrides it."""
        scores = [self.standing(state, seat) for seat in self.in_play(state)]
        return replace(state, places=places_by(scores))

    @abstractmethod
    def in_play(self, state: S) -> tuple[int, ...]: ...

    @abstractmethod
    def wait(self, state: S) -> Wait:
        """Whom the match waits for. It is undefined once the match is over."""

    @abstractmethod
    def view(self, state: S, eyes: Collection[int]) -> Json:
        """What is public, with the cards of the seats in `eyes`: none for an onlooker."""

    @abstractmethod
    def missed_move(self, state: S, seat: int, chance: Random) -> str:
        """The move made for a seat that missed its turn. It reveals no hidden card."""

    @abstractmethod
    def _start(self, seats: int, options: Options, shuffle: Shuffle, events: list[Event]) -> S: ...

    @abstractmethod
    def _apply(
        self, state: S, seat: int | None, move: str, shuffle: Shuffle, events: list[Event]
    ) -> S: ...

    @abstractmethod
    def _legal(self, state: S, seat: int) -> list[str]: ...


def _frozen(value: Any) -> Any:
    if type(value) is not list:
        return value
    return tuple([_frozen(item) if type(item) is list else item for item in value])
