"""Stop the Bus: plays each move out to the showdown, against hands that fit the swaps so far."""

from dataclasses import dataclass
from random import Random

from games.bots.contract import Choice, Sight
from games.bots.sharp.bus_memory import (
    BIT,
    LOWEST_PAIR,
    STANDING,
    Memory,
    Trio,
    bits,
    greedy_swap,
)
from games.rules.hand_ranking import strength
from games.rules.notation import parse
from games.rules.seating import round_from
from games.rules.stop_the_bus import MOST_TURNS, best_swap, swapped

HEATS = ((19, 10), (6, 22), (3, 48))
"""How many moves stay in, and in how many more imagined deals each is played, at four seats."""
LAPS_AHEAD = 3
NEAR_MISS = 0.03
"""In standing: a showdown closer than this counts as partly lost, which steadies few samples."""


@dataclass
class _Plan:
    move: str
    hand: Trio
    middle: Trio
    lost: float = 0
    tried: int = 0

    @property
    def risk(self) -> float:
        # The small term prefers the better hand where the deals imagined show no difference.
        return self.lost / self.tried - 0.05 * STANDING[sum(self.hand)]


def choose(sight: Sight, chance: Random) -> Choice:
    view = sight.view
    in_play = [seat for seat, shown in enumerate(view["seats"]) if shown["in_play"]]
    order = round_from(sight.seat, in_play)
    stopper, still_to_move = view["stopper"], order[:-1]
    if stopper is not None:
        last_turns = round_from(stopper, range(len(view["seats"])))[:-1]
        still_to_move = tuple(
            s for s in last_turns[last_turns.index(sight.seat) + 1 :] if s in order
        )
    laps = min(LAPS_AHEAD, MOST_TURNS - view["seats"][sight.seat]["turns_taken"] - 1)

    heats = [(kept, deals * 4 // max(4, len(order))) for kept, deals in HEATS]
    imagined = Memory(sight).imagine(sum(deals for _, deals in heats), chance)
    plans = [_plan(sight, move) for move in sight.legal]
    for kept, deals in heats:
        plans = plans[:kept]
        for _ in range(deals):
            hands = next(imagined)
            standings = {seat: STANDING[sum(hand)] for seat, hand in hands.items()}
            for plan in plans:
                if stopper is not None or plan.move.endswith("stop"):
                    margin = _after_last_turns(plan, hands, standings, still_to_move)
                else:
                    margin = _after_playing_on(plan, hands, standings, order, laps)
                plan.lost += min(1.0, max(0.0, 0.5 - margin / (2 * NEAR_MISS)))
                plan.tried += 1
        plans.sort(key=lambda plan: plan.risk)
    return _with_reason(sight, plans[0])


def _plan(sight: Sight, move: str) -> _Plan:
    hand, middle = bits(sight.view["seats"][sight.seat]["hand"]), bits(sight.view["middle"])
    if cards := parse(move)[1]:
        give, take = BIT[cards[0]], BIT[cards[1]]
        hand = tuple(take if card == give else card for card in hand)
        middle = tuple(give if card == take else card for card in middle)
    return _Plan(move, hand, middle)


def _after_last_turns(
    plan: _Plan, hands: dict[int, Trio], standings: dict[int, float], seats: tuple[int, ...]
) -> float:
    """By how much the plan's hand beats the lowest, once these seats have had to swap."""
    standings, middle = dict(standings), plan.middle
    for seat in seats:
        standings[seat], _, middle = greedy_swap(hands[seat], middle)
    return STANDING[sum(plan.hand)] - min(standings.values())


def _after_playing_on(
    plan: _Plan,
    hands: dict[int, Trio],
    standings: dict[int, float],
    order: tuple[int, ...],
    laps: int,
) -> float:
    """The same if everybody goes on making the best swap, and the first with a pair stops."""
    me, middle, stopper = order[-1], plan.middle, None
    hands, standings = {**hands, me: plan.hand}, {**standings, me: STANDING[sum(plan.hand)]}
    for seat in order * laps + order[:-1]:
        if seat == stopper:
            break
        standings[seat], hands[seat], middle = greedy_swap(hands[seat], middle)
        if stopper is None and standings[seat] >= LOWEST_PAIR:
            stopper = seat
    return standings.pop(me) - min(standings.values())


def _with_reason(sight: Sight, plan: _Plan) -> Choice:
    # Some dozens of imagined deals justify no finer figure, and no certainty.
    safe = min(95, max(5, 5 * round(20 * (1 - plan.lost / plan.tried))))
    move, (_, cards) = plan.move, parse(plan.move)
    if move.endswith("stop"):
        return Choice(move, "stop_now", {"percent": safe})
    if not cards:
        return Choice(move, "stand")
    hand = tuple(sight.view["seats"][sight.seat]["hand"])
    made = strength(swapped(hand, *cards))
    best = strength(swapped(hand, *best_swap(hand, sight.view["middle"])))
    facts = {"give": cards[0], "take": cards[1]}
    if made < best:
        return Choice(move, "leaves_little", facts)
    if made < strength(hand):
        return Choice(move, "least_harm", facts)
    return Choice(move, "build" if sight.view["stopper"] is None else "best_last_swap", facts)
