"""Who sits in a seat, and what the table remembers of them."""

from dataclasses import dataclass, field


@dataclass
class SeatState:
    """Stored in Match.seat_states."""

    missed: int = 0
    """Turns missed in a row."""
    wants_cancel: bool = False
    ask_always: bool = False
    locked_until: float = 0
    queued: str | None = None
    """The move to make when the hold ends. It names a hidden card."""
    queued_since: int = 0
    """The `since` of the hold that it was queued in."""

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
    seen: int = 0
    chat_seen: int = 0
    rating: int | None = None
    rating_change: int | None = None
    state: SeatState = field(default_factory=SeatState)

    def is_away(self, now: float) -> bool:
        return self.away_until is not None and now < self.away_until
