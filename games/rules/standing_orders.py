"""Whom a hold asks at a correspondence pace. The server allows for everybody else."""

from collections.abc import Collection

from games.rules.contract import Wait


def asked(
    hold: Wait, humans: Collection[int], ask_always: Collection[int], away: Collection[int] = ()
) -> list[int]:
    """The human seats that a new hold waits for: at least one, so that a bluff can be caught."""
    opponents = [seat for seat in hold.seats if seat in humans]
    by_order = [
        seat
        for seat in opponents
        if hold.high_stakes or seat == hold.next_seat or seat in ask_always
    ]
    present = [seat for seat in opponents if seat not in away]
    if by_order:
        return [seat for seat in by_order if seat in present] or by_order[:1]
    return (present or opponents)[:1]
