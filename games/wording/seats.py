"""What a seat is called, in the active language."""

from games.models import Seat
from games.wording.bots import BOT_NAMES


def seat_name(seat: Seat) -> str:
    if seat.member is not None:
        return seat.member.display_name
    return str(BOT_NAMES[seat.bot])


def distinct_names(seats: list[Seat]) -> list[str]:
    """Bots and former members are numbered, in one sequence, where there are several."""
    nameless = [seat for seat in seats if seat.member is None or seat.member.deleted_at]
    numbers = {seat.pk: f" {n}" for n, seat in enumerate(nameless, 1)} if len(nameless) > 1 else {}
    return [seat_name(seat) + numbers.get(seat.pk, "") for seat in seats]
