"""A match in memory: its Match row, its seats, and what the table remembers of each."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import Any

from accounts.faces import face_of
from games.engine.time.timing import Timing
from games.models import Pace, Status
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
    """A seat's changing state, stored in Match.seat_states."""

    missed: int = 0
    """Turns missed in a row."""
    wants_cancel: bool = False
    ask_always: bool = False
    quiet: bool = False
    given: Sequence[str] = ()
    """The orders that are on. Use `orders` to read and set this, `ask_always` and `quiet`."""
    locked_until: float = 0
    queued: str | None = None
    """The move to make when the hold ends. It names a hidden card."""
    queued_since: int = 0
    """The `since` of the hold that it was queued in."""
    queued_key: str = ""
    """The idempotency key of a queued move that was sent as an ordinary one."""
    left: str = ""
    """How its member left: "resigned", "forfeited", "suspended" or "removed" by an organiser."""
    place: int = 0
    """Its member's place, if they went out while the match went on."""
    link_made: bool = False
    """Whether the host has made a link that signs its guest in."""
    shares: bool = False
    """Whether it is played on a device that holds other seats too."""
    looked: str = ""
    """On such a device, the `Table.look_of` at which its hand was last asked for."""
    stand_in: bool = False
    """Whether the stand-in has the seat, or had it when the seat went out or the match ended."""
    had_stand_in: bool = False
    never_returned: bool = False
    """Whether the match waited for its member in vain."""
    hints: bool = False
    """Whether its member may ask for hints against people too."""
    round_trip: float = 0
    """In a race, the seconds there and back on the line that its latest move came over."""
    allowances: float = 0
    """The sum of its moves' round trips, each up to the cap."""
    by_program: bool = False
    """Whether a card was played with an API token, in a race against a bot."""

    @property
    def orders(self) -> Orders:
        ask: Ask = "always" if self.ask_always else "quiet" if self.quiet else "default"
        return Orders(ask, frozenset(self.given))

    @orders.setter
    def orders(self, orders: Orders) -> None:
        self.ask_always, self.quiet = orders.ask == "always", orders.ask == "quiet"
        self.given = sorted(orders.given)

    def dump(self) -> dict[str, object]:
        """The non-default fields, to keep the row under PostgreSQL's compression threshold."""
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
    picked_face: str = ""
    seen: int = 0
    chat_seen: int = 0
    rating: int | None = None
    rating_change: int | None = None
    stood_in: bool = False
    is_active: bool = True
    """False once its member is suspended or deleted."""
    silence_excused: float = 0
    """The seconds of a silent turn for which the club was down."""
    is_absent: bool = False
    """Whether it keeps a hosted table waiting, and its member is not connected."""
    state: SeatState = field(default_factory=SeatState)

    @property
    def face(self) -> str | None:
        """None for a bot, and for a deleted member, who has no name."""
        return face_of(self.member_id, self.picked_face) if self.member_id and self.name else None

    def is_away(self, now: float) -> bool:
        return self.away_until is not None and now < self.away_until


@dataclass
class Table:
    """A match in memory. Its fields are Match's columns, `state` (the snapshot) and `seats`."""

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
    onlookers: list[int] | None = None
    tried_from: str = ""
    host_starts: bool = False
    night: str = ""
    call_url: str = ""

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
    def own_players(self) -> dict[int, int]:
        """As `members`, without the seats that the stand-in has."""
        seats = enumerate(self.seats)
        return {
            n: seat.member_id for n, seat in seats if seat.member_id and not seat.state.stand_in
        }

    @property
    def stand_ins(self) -> list[int]:
        """The seats in play that the stand-in has."""
        seats = [number for number, seat in enumerate(self.seats) if seat.state.stand_in]
        if not seats or self.status != Status.PLAYING:
            return []
        return [seat for seat in self.rules.in_play(self.state) if seat in seats]

    @property
    def is_deserted(self) -> bool:
        """Whether the stand-in has the seat of every member in play."""
        if not self.stand_ins:
            return False
        return self.own_players.keys().isdisjoint(self.rules.in_play(self.state))

    @property
    def is_waiting_race(self) -> bool:
        """A race that waits for a player has no stand-in, and so counts as paused."""
        return self.timing.waiting and not self.rules.has_turns

    @property
    def paused_until(self) -> float | None:
        return self.timing.closes if self.is_waiting_race else self.timing.paused_until

    @property
    def is_full(self) -> bool:
        return len(self.seats) >= self.size

    @property
    def is_open_ended(self) -> bool:
        """Whether it takes whoever comes until its host starts it, with no number chosen."""
        return self.host_starts and self.rules.seats[0] < self.size == self.rules.seats[-1]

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
    def misses_allowed(self) -> int:
        """How many missed turns in a row cost the seat: to the stand-in, or by a forfeit."""
        return 1 if self.is_friendly and not self.by_correspondence else self.misses_to_forfeit

    @property
    def is_friendly(self) -> bool:
        """Whether it has stand-ins and pauses. A try at a shared deal is its member's alone."""
        return not self.rated and self.shared_deal_id is None

    @property
    def is_friendly_live(self) -> bool:
        return self.is_friendly and self.pace == Pace.LIVE

    @property
    def has_no_clock(self) -> bool:
        return self.remind_only and self.pace == Pace.LIVE

    @property
    def is_hosted(self) -> bool:
        """Whether its host may call the stand-in for another seat. A tournament's has no host."""
        return self.is_friendly_live and self.host_id is not None

    @property
    def is_in_evening(self) -> bool:
        return self.pace == Pace.LIVE and self.host_id is None

    def is_on_last_chance(self, seat: int) -> bool:
        """Whether the seat's next missed turn forfeits."""
        if self.is_friendly:
            return False
        if self.status != Status.PLAYING or seat not in self.rules.in_play(self.state):
            return False
        return self.seats[seat].state.missed + 1 >= self.misses_to_forfeit

    @property
    def cancel_offers(self) -> set[int]:
        return {n for n, seat in enumerate(self.seats) if seat.state.wants_cancel}

    @property
    def agreed_to_cancel(self) -> bool:
        """Whether every member still in play has offered to cancel."""
        if not (offers := self.cancel_offers):
            return False
        in_play = self.members.keys() & self.rules.in_play(self.state)
        return bool(in_play) and in_play <= offers

    def silent_since(self, now: float) -> dict[int, float]:
        """The start, by seat, of each turn that cannot time out and has lasted for SILENCE."""
        if self.has_no_clock:
            return {}
        return {
            clock.seat: clock.running_since
            for clock in self.timing.clocks
            if clock.seat is not None and not clock.expires and now - clock.running_since >= SILENCE
        }

    def look_of(self, seat: int) -> str | None:
        """Names the time for which a hand stays uncovered: until a new card or the seat's turn."""
        wait = self.wait
        return f"{wait.since}-{int(wait.has_turn(seat))}" if wait else None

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
