"""What a seat is called, in the active language."""

from django.utils.translation import gettext

from games.models import Seat


def seat_name(seat: Seat) -> str:
    if seat.member is not None:
        return seat.member.display_name
    return gettext("Sharp bot") if seat.bot == "sharp" else gettext("Plain bot")
