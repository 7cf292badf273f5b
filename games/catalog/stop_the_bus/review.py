"""Stop the Bus's review: every deal and who lost it.

The deal numbered `page` comes with each hand turn by turn, the stop, and the better swaps.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, groupby, pairwise
from typing import NamedTuple

from django.core.paginator import Paginator
from django.utils.translation import gettext

from games.catalog.played import PlayedMatch, facts
from games.catalog.stop_the_bus.hand_names import HAND_NAMES, hand_name
from games.catalog.stop_the_bus.stopping_chance import chance_not_lowest
from games.rules.cards import DECK, Card, Cards, rank
from games.rules.hand_ranking import KINDS, Strength, strength
from games.rules.stop_the_bus import BusState, best_swap, swapped
from games.wording.charts import Axis, Chart, Series, line_chart, round_numbers


class Hand(NamedTuple):
    cards: Cards
    name: str


class Better(NamedTuple):
    swap: tuple[Card, Card] | None
    """The cards to give and take. None means keeping the hand, or swapping all of it."""
    hand: Hand
    swaps_all: bool = False


@dataclass(frozen=True)
class Turn:
    step: int
    seat: int
    name: str
    swap: tuple[Card, Card] | None
    swaps_all: bool
    stops: bool
    missed: bool
    hand: Hand
    better: Better | None


class Stop(NamedTuple):
    turn: Turn
    percent: int
    lowest: bool | None
    """Whether the stopper had the lowest hand. None if they were in no showdown."""


class Shown(NamedTuple):
    step: int
    name: str
    hand: Hand
    lowest: bool


class DealSummary(NamedTuple):
    number: int
    losers: dict[int, str]
    """The names of those who lost a token, by seat."""


def review(played: PlayedMatch, page: int) -> dict[str, object]:
    dealt = [step for step, moment in enumerate(played.moments) if facts(moment, "deal")]
    deals = list(pairwise([*dealt, len(played.moments) - 1]))
    pages = Paginator(deals, 1).get_page(page)
    ((first, last),) = pages
    made = turns(played, first, last)
    showdown = facts(played.moments[last], "showdown")
    hands = {shown["seat"]: shown["cards"] for shown in showdown["hands"]} if showdown else {}
    lowest = showdown["lowest"] if showdown else []
    stop = None
    if stopping := next((turn for turn in made if turn.stops), None):
        chance = chance_not_lowest(played.moments[first : stopping.step + 1], played.options)
        was_lowest = stopping.seat in lowest if stopping.seat in hands else None
        stop = Stop(stopping, _rough_percent(chance), was_lowest)
    return {
        "page": pages,
        "deals": [_deal(played, number, end) for number, (_, end) in enumerate(deals, 1)],
        "chart": _chart(played, played.moments[first].state, made),
        "turns": made,
        "stop": stop,
        "showdown": [
            Shown(last, played.names[seat], _hand(hands[seat]), seat in lowest)
            for seat in sorted(hands, key=lambda seat: strength(hands[seat]), reverse=True)
        ],
    }


def _deal(played: PlayedMatch, number: int, last: int) -> DealSummary:
    showdown = facts(played.moments[last], "showdown")
    lowest = showdown["lowest"] if showdown and not showdown["spared"] else []
    return DealSummary(number, {seat: played.names[seat] for seat in lowest})


def turns(played: PlayedMatch, first: int, last: int) -> list[Turn]:
    """The turns of the deal that began at step `first` and ended at step `last`."""
    made = []
    for step in range(first + 1, last + 1):
        before, moment = played.moments[step - 1].state, played.moments[step]
        if moment.seat is None or facts(moment, "leave"):
            continue
        held, moved = before.hands[moment.seat], facts(moment, "swap")
        swap = (moved["gave"], moved["took"]) if moved else None
        swaps_all = facts(moment, "swap_all") is not None
        hand = before.middle if swaps_all else swapped(held, *swap) if swap else held
        made.append(
            Turn(
                *(step, moment.seat, played.mover(step, moment.seat), swap),
                swaps_all=swaps_all,
                stops=facts(moment, "stop") is not None,
                missed=step in played.missed,
                hand=_hand(hand),
                better=None if step in played.stand_in else _better(before, hand),
            )
        )
    return made


def _better(before: BusState, made: Cards) -> Better | None:
    held = before.hands[before.turn]
    swap = best_swap(held, before.middle)
    best = swapped(held, *swap)
    better = Better(swap, _hand(best))
    if before.swap_all and strength(before.middle) > strength(best):
        best, better = before.middle, Better(None, _hand(before.middle), swaps_all=True)
    may_stand = before.stand_on_last_turn and before.stopper is not None
    if may_stand and strength(held) >= strength(best):
        return Better(None, _hand(held)) if strength(held) > strength(made) else None
    return better if strength(best) > strength(made) else None


def _hand(cards: Sequence[Card]) -> Hand:
    return Hand(tuple(sorted(cards, key=rank, reverse=True)), hand_name(cards))


def _rough_percent(chance: float) -> int:
    """Rounds an estimate from a few hundred samples, and never shows it as certain."""
    return min(99, max(1, 5 * round(20 * chance)))


def _chart(played: PlayedMatch, dealt: BusState, made: list[Turn]) -> Chart:
    hands = {seat: [dealt.hands[seat]] for seat in dealt.in_play}
    for turn in made:
        hands[turn.seat].append(turn.hand.cards)
    most = max(1, *(len(held) - 1 for held in hands.values()))
    series = []
    for seat, held in hands.items():
        dots = [(number, _heights()[strength(cards)]) for number, cards in enumerate(held)]
        series.append(Series(played.names[seat], [*dots, (most, dots[-1][1])], dots))
    marks = [number for number in round_numbers(0, most, 3) if 0 < number <= most]
    labels = [(mark, gettext("Turn %(number)s") % {"number": mark}) for mark in marks]
    across = Axis(0, most, [(0, gettext("Dealt")), *labels])
    up = Axis(0, len(KINDS), [(low, str(HAND_NAMES[kind])) for low, kind in enumerate(KINDS)])
    return line_chart(gettext("Each hand, turn by turn"), across, up, series)


@cache
def _heights() -> dict[Strength, float]:
    """Each kind of hand has a band of height 1, in which its strengths are spread evenly."""
    heights: dict[Strength, float] = {}
    for kind, same in groupby(sorted(set(map(strength, combinations(DECK, 3)))), lambda s: s[0]):
        band = list(same)
        heights |= {each: kind + 0.1 + 0.8 * n / len(band) for n, each in enumerate(band)}
    return heights
