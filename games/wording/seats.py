"""What a seat is called, in the active language."""

from collections.abc import Sequence
from typing import Protocol

from games.wording.bots import BOT_NAMES


class Named(Protocol):
    @property
    def display_name(self) -> str: ...
    @property
    def deleted_at(self) -> object: ...


class AnySeat(Protocol):
    """A `Seat`, or a list's row for one."""

    @property
    def number(self) -> int: ...
    @property
    def bot(self) -> str: ...
    @property
    def member(self) -> Named | None: ...


def seat_name(seat: AnySeat) -> str:
    if seat.member is not None:
        return seat.member.display_name
    return str(BOT_NAMES[seat.bot])


def distinct_names(seats: Sequence[AnySeat]) -> list[str]:
    """Bots and former members are numbered, in one sequence, where there are several."""
    nameless = [seat.number for seat in seats if seat.member is None or seat.member.deleted_at]
    numbers = {seat: f" {n}" for n, seat in enumerate(nameless, 1)} if len(nameless) > 1 else {}
    return [seat_name(seat) + numbers.get(seat.number, "") for seat in seats]
