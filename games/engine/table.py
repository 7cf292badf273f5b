"""A match in memory: its Match row, its seats, and what the table remembers of each."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import Any

from games.engine.timing import Timing
from games.models import Pace, Status, Visibility
from games.refusals import Refusal
from games.rules import GAMES
from games.rules.contract import Game, Wait
from games.rules.options import Options
from games.rules.standing_orders import Ask, Orders
from games.wording.durations import DAY

SILENCE = 14 * DAY
"""After this long, a seat whose turn never times out may be removed."""


@dataclass
class SeatState:
    """Stored in Match.seat_states."""

    missed: int = 0
    """Turns missed in a row."""
    wants_cancel: bool = False
    ask_always: bool = False
    quiet: bool = False
    given: Sequence[str] = ()
    """With the two above, the seat's standing orders: read and set them as `orders`."""
    locked_until: float = 0
    queued: str | None = None
    """The move to make when the hold ends. It names a hidden card."""
    queued_since: int = 0
    """The `since` of the hold that it was queued in."""
    left: str = ""
    """Says "resigned" or "forfeited", once its member has."""
    place: int = 0
    """Its member's place, if they went out while the match went on."""

    @property
    def orders(self) -> Orders:
        ask: Ask = "always" if self.ask_always else "quiet" if self.quiet else "default"
        return Orders(ask, frozenset(self.given))

    @orders.setter
    def orders(self, orders: Orders) -> None:
        self.ask_always, self.quiet = orders.ask == "always", orders.ask == "quiet"
        self.given = sorted(orders.given)

    def dump(self) -> dict[str, object]:
        """Without defaults, to keep the row under the size that PostgreSQL compresses."""
        return {name: value for name, value in vars(self).items() if value}


@dataclass
class TableSeat:
    """A Seat row with its member's public facts."""

    member_id: int | None
    name: str | None = None
    bot: str = ""
    speed: str = ""
    entropy: str = ""
    away_until: float | None = None
    is_guest: bool = False
    seen: int = 0
    chat_seen: int = 0
    rating: int | None = None
    rating_change: int | None = None
    silence_excused: float = 0
    """The seconds of a silent turn for which the club was down."""
    is_absent: bool = False
    """Whether it keeps a hosted table waiting, and its member is not connected."""
    state: SeatState = field(default_factory=SeatState)

    def is_away(self, now: float) -> bool:
        return self.away_until is not None and now < self.away_until


@dataclass
class Table:
    """The fields are Match's columns, but for `state` (the snapshot) and `seats`."""

    id: str
    game: str
    options: Options
    size: int
    pace: str
    turn_seconds: int
    practice_clock: bool
    remind_only: bool
    visibility: str
    rated: bool
    host_id: int | None
    rematch_id: str
    rematch_of_id: str
    seed: str
    status: str
    step: int
    revision: int
    shuffles: int
    awaited: list[int]
    due_at: float | None
    state: Any
    timing: Timing
    seats: list[TableSeat]
    shared_deal_id: str | None = None
    tried_from: str = ""

    def __post_init__(self) -> None:
        self.options = self.rules.with_defaults(self.options)

    def copy(self) -> "Table":
        """A copy that an action may change while the original is still in use."""
        twin = copy(self)
        twin.timing = Timing.load(self.timing.dump())
        twin.seats = [
            TableSeat(**{**vars(seat), "state": SeatState(**vars(seat.state))})
            for seat in self.seats
        ]
        return twin

    @property
    def rules(self) -> Game[Any]:
        return GAMES[self.game]

    @property
    def wait(self) -> Wait | None:
        return self.rules.wait(self.state) if self.status == Status.PLAYING else None

    @property
    def members(self) -> dict[int, int]:
        """The id of each human seat's member, by seat number."""
        return {n: seat.member_id for n, seat in enumerate(self.seats) if seat.member_id}

    @property
    def practice(self) -> bool:
        return self.state is not None and len(self.members) == 1

    @property
    def timed(self) -> bool:
        return self.practice_clock or not self.practice

    @property
    def by_correspondence(self) -> bool:
        """False for a match without clocks, which is played as a live one whatever its pace."""
        return self.pace == Pace.CORRESPONDENCE and self.timed

    @property
    def misses_to_forfeit(self) -> int:
        return 2 if self.by_correspondence else 3

    @property
    def is_hosted(self) -> bool:
        """Whether its host may pause it and move for the absent. A tournament's has no host."""
        friendly = not self.rated and self.shared_deal_id is None
        return friendly and self.pace == Pace.LIVE and self.host_id is not None

    def is_on_last_chance(self, seat: int) -> bool:
        """Whether the seat's next missed turn forfeits."""
        if self.status != Status.PLAYING or seat not in self.rules.in_play(self.state):
            return False
        return self.seats[seat].state.missed + 1 >= self.misses_to_forfeit

    @property
    def cancel_offers(self) -> set[int]:
        return {n for n, seat in enumerate(self.seats) if seat.state.wants_cancel}

    @property
    def agreed_to_cancel(self) -> bool:
        """Whether every member still in play has offered to."""
        if not (offers := self.cancel_offers):
            return False
        in_play = self.members.keys() & self.rules.in_play(self.state)
        return bool(in_play) and in_play <= offers

    def silent_since(self, now: float) -> dict[int, float]:
        """By seat, when each turn began that cannot time out and has lasted for SILENCE."""
        return {
            clock.seat: clock.running_since
            for clock in self.timing.clocks
            if clock.seat is not None and not clock.expires and now - clock.running_since >= SILENCE
        }

    def seat_of(self, member_id: int | None) -> int | None:
        if member_id is not None:
            for number, seat in enumerate(self.seats):
                if seat.member_id == member_id:
                    return number
        return None

    def seated(self, member_id: int | None) -> int:
        seat = self.seat_of(member_id)
        if seat is None:
            raise Refusal("not_seated")
        return seat

    def running_wait(self) -> Wait:
        """Raises Refusal unless the match is being played."""
        wait = self.wait
        if wait is None:
            raise Refusal("not_started" if self.status == Status.OPEN else "match_over")
        return wait

    def playing_seat(self, member_id: int | None) -> int:
        """Raises Refusal unless the member is still in a match that is being played."""
        seat = self.seated(member_id)
        self.running_wait()
        if seat not in self.rules.in_play(self.state):
            raise Refusal("not_in_play")
        return seat


def may_see(visibility: str, status: str, *, signed_in: bool, seated: bool) -> bool:
    """A private table is open to whoever has its link, and once it starts to its players alone."""
    if visibility == Visibility.PRIVATE:
        return seated or status == Status.OPEN
    return signed_in or visibility == Visibility.PUBLIC
