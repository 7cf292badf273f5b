"""Stop the Bus: why one move is better than another, from the hands and middles that they leave."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random
from statistics import fmean

from games.bots.contract import Choice, Sight
from games.bots.judging.position import PLAYED_OUT
from games.bots.judging.stop_the_bus import CARD, BusPosition
from games.bots.sharp.bus_memory import greedy_swap
from games.bots.sharp.stop_the_bus import with_swap_reason
from games.rules.cards import Card, rank, suit
from games.rules.hand_ranking import HIGH_CARD, KINDS, PAIR, strength
from games.rules.notation import parse
from games.rules.stop_the_bus import after

DEALS = 200
LESS_HELP = 0.02
"""How much lower the next player's hand must stand, on average, for a middle to hold less."""


def why(sight: Sight, better: str, worse: str) -> Choice:
    return next(_reasons(BusPosition(sight), better, worse))


def _reasons(position: BusPosition, better: str, worse: str) -> Iterator[Choice]:
    """Every reason that is true, the plainest first."""
    middle = tuple(position.view["middle"])
    (hand, left), (other, other_left) = (after(m, position.hand, middle) for m in (better, worse))
    good, bad = strength(hand), strength(other)
    stops, other_stops = better.endswith("stop"), worse.endswith("stop")
    hint = with_swap_reason(position.sight, better) if parse(better)[1] else Choice(better)
    to_move = (position.others if stops else position.turns)[: len(position.others)]
    goes_on = not stops and position.stopper is None and position.me in position.turns

    if good[0] > bad[0]:
        yield Choice(better, f"has_{KINDS[good[0]]}")
    if other_stops and goes_on:
        yield Choice(better, "too_weak_to_stop" if bad[0] == HIGH_CARD else "time_to_improve")
    if stops and not other_stops and good >= bad:
        yield Choice(better, "stop_in_time")
    if good[0] == bad[0] and good[1] > bad[1]:
        yield Choice(better, "higher_pair" if good[0] == PAIR else "higher_top_card")
    for seat in to_move:
        for taken in sorted(CARD[bit] for bit in position.memory.opponents[seat].known):
            for card in other_left:
                if rank(card) == rank(taken) and rank(card) not in map(rank, left):
                    yield Choice(better, "keeps_away", {"card": card, "take": taken})
    if goes_on and good[0] == bad[0] == HIGH_CARD:
        for reason, near in (("aims_at_run", _near_run), ("aims_at_flush", _near_flush)):
            if (cards := near(hand)) and not near(other):
                yield Choice(better, reason, {"card": cards[0], "other": cards[1]})
    if (
        to_move
        and _help(position, worse, to_move[0]) - _help(position, better, to_move[0]) > LESS_HELP
    ):
        yield hint if hint.reason == "leaves_little" else Choice(better, "helps_next_less")
    if good > bad:
        yield hint if hint.reason == "best_last_swap" else Choice(better, "higher_cards")
    if stops and not other_stops:
        yield Choice(better, "stop_in_time")
    yield Choice(better, PLAYED_OUT)


def _near_run(hand: Sequence[Card]) -> tuple[Card, Card] | None:
    pairs = combinations(sorted(hand, key=rank), 2)
    return next(((low, high) for low, high in pairs if rank(high) - rank(low) <= 2), None)


def _near_flush(hand: Sequence[Card]) -> tuple[Card, Card] | None:
    return next(((one, two) for one, two in combinations(hand, 2) if suit(one) == suit(two)), None)


def _help(position: BusPosition, move: str, seat: int) -> float:
    """The seat's mean standing after its best swap with the middle that this move leaves."""
    chance, middle, swap_all = Random(0), position.left[move][1], position.memory.swap_all
    hands = (position.imagine(chance)[seat] for _ in range(DEALS))
    return fmean(greedy_swap(hand, middle, swap_all)[0] for hand in hands)
