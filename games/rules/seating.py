"""Seat order: who is next, who deals, and the final places."""

from collections.abc import Sequence
from typing import Any, TypeVar

from games.rules.cards import DECK, Cards, Shuffle, rank
from games.rules.events import Event, event

T = TypeVar("T")


def round_from(seat: int, among: Sequence[int]) -> tuple[int, ...]:
    """The seats of `among`, starting with the next after `seat`, and `seat` itself last."""
    return (*(other for other in among if other > seat), *(s for s in among if s <= seat))


def next_seat(seat: int, among: Sequence[int]) -> int:
    return round_from(seat, among)[0]


def put(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    return (*values[:index], value, *values[index + 1 :])


def without(values: tuple[T, ...], value: object) -> tuple[T, ...]:
    return tuple(other for other in values if other != value)


def cut_for_dealer(seats: int, shuffle: Shuffle, events: list[Event]) -> int:
    cutting = list(range(seats))
    while len(cutting) > 1:
        drawn = dict(zip(cutting, shuffle(DECK), strict=False))
        lowest = min(map(rank, drawn.values()))
        cutting = [seat for seat, card in drawn.items() if rank(card) == lowest]
        cards = [{"seat": seat, "card": card} for seat, card in drawn.items()]
        events.append(event("cut", cards=cards, lowest=cutting))
    return cutting[0]


def deal_out(
    deck: Cards, order: Sequence[int], seats: int, each: int, fewer: Sequence[int] = ()
) -> tuple[tuple[Cards, ...], Cards]:
    """Every seat's hand, dealt one card at a time to the seats in `order`, and the rest.

    A seat that gets `fewer` cards is skipped in the last laps.
    """
    takers = [s for lap in range(each) for s in order if not fewer or lap < each - fewer[s]]
    hands: list[Cards] = [()] * seats
    for seat, card in zip(takers, deck, strict=False):
        hands[seat] += (card,)
    return tuple(hands), deck[len(takers) :]


def places_by(scores: Sequence[Any]) -> tuple[int, ...]:
    """1 plus the number of seats that did strictly better."""
    return tuple(1 + sum(other > score for other in scores) for score in scores)
