"""Stop the Bus: plays each move out to the showdown, against hands that fit the swaps so far."""

from dataclasses import dataclass
from random import Random

from games.bots.contract import Choice, Sight
from games.bots.sharp.bus_memory import (
    LOWEST_PAIR,
    STANDING,
    BusMemory,
    Trio,
    bits,
    greedy_swap,
)
from games.bots.sharp.bus_odds import costs, costs_over_deals
from games.rules.hand_ranking import strength
from games.rules.notation import parse
from games.rules.seating import round_from
from games.rules.stop_the_bus import MOST_TURNS, SWAP_ALL, after, best_move

HEATS = ((21, 16), (6, 36), (3, 84))
"""For each round of sampling at four seats: the moves kept, and the deals sampled for each."""
LAST_TURN_HEATS = ((11, 10), (5, 22), (3, 48))
"""`HEATS` for a last turn, which has fewer moves, with smaller differences between them."""
LAPS_AHEAD = 3
HAND_WORTH = 0.015
PATIENCE = 0.01
"""A bonus for not stopping, as the play-outs assume that the bot then plays like the plain one."""
NEAR_MISS = 0.015
"""A showdown closer than this in standing counts as partly lost, which reduces sampling noise."""


@dataclass
class _Plan:
    move: str
    hand: Trio
    middle: Trio
    lost: float = 0
    cost: float = 0
    tried: int = 0

    def note(self, me: int, showdown: dict[int, float], cost_of: dict[int, float]) -> None:
        mine = showdown.pop(me)
        lowest = min(showdown, key=showdown.__getitem__)
        lost = min(1.0, max(0.0, 0.5 + (showdown[lowest] - mine) / (2 * NEAR_MISS)))
        self.lost += lost
        self.cost += lost + (1 - lost) * cost_of[lowest]
        self.tried += 1

    @property
    def risk(self) -> float:
        # A better hand is preferred where the deals imagined show little difference.
        waits = not self.move.endswith("stop")
        return self.cost / self.tried - HAND_WORTH * STANDING[sum(self.hand)] - PATIENCE * waits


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
    turns = order * laps + order[:-1]

    heats = [
        (kept, deals * 4 // max(4, len(order)))
        for kept, deals in (HEATS if stopper is None else LAST_TURN_HEATS)
    ]
    imagined = BusMemory(sight).imagine(sum(deals for _, deals in heats), chance)
    swap_all = SWAP_ALL in sight.legal
    tokens = {seat: view["seats"][seat]["tokens"] for seat in in_play}
    if last_deal := sight.options.get("deals"):
        cost_of = costs_over_deals(sight.seat, tokens, last_deal - view["deal"])
    else:
        cost_of = costs(sight.seat, tokens)
    plans = [_plan(sight, move) for move in sight.legal]
    for kept, deals in heats:
        plans = plans[:kept]
        for _ in range(deals):
            hands = next(imagined)
            standings = {seat: STANDING[sum(hand)] for seat, hand in hands.items()}
            for plan in plans:
                showdown = {**standings, sight.seat: STANDING[sum(plan.hand)]}
                if stopper is not None or plan.move.endswith("stop"):
                    _play_last_turns(plan.middle, hands, showdown, still_to_move, swap_all)
                else:
                    held = {**hands, sight.seat: plan.hand}
                    _play_on(plan.middle, held, showdown, turns, swap_all)
                plan.note(sight.seat, showdown, cost_of)
        plans.sort(key=lambda plan: plan.risk)
    return _with_reason(sight, plans[0])


def _plan(sight: Sight, move: str) -> _Plan:
    hand, middle = after(move, sight.view["seats"][sight.seat]["hand"], sight.view["middle"])
    return _Plan(move, bits(hand), bits(middle))


def _play_last_turns(
    middle: Trio,
    hands: dict[int, Trio],
    standings: dict[int, float],
    turns: tuple[int, ...],
    swap_all: bool,
) -> None:
    """Updates `standings`: each of these seats has to swap, even if that spoils its hand."""
    for seat in turns:
        standings[seat], _, middle = greedy_swap(hands[seat], middle, swap_all)


def _play_on(
    middle: Trio,
    hands: dict[int, Trio],
    standings: dict[int, float],
    turns: tuple[int, ...],
    swap_all: bool,
) -> None:
    """Updates `standings`: everybody makes the best swap, and the first with a pair stops."""
    stopper = None
    for seat in turns:
        if seat == stopper:
            return
        standings[seat], hands[seat], middle = greedy_swap(hands[seat], middle, swap_all)
        if stopper is None and standings[seat] >= LOWEST_PAIR:
            stopper = seat


def _with_reason(sight: Sight, plan: _Plan) -> Choice:
    # The estimate has only a few dozen samples, so it is rounded and never shown as certain.
    safe = min(9, max(1, round(10 * (1 - plan.lost / plan.tried))))
    move, (_, cards) = plan.move, parse(plan.move)
    if move.endswith("stop"):
        return Choice(move, "stop_now", {"tenths": safe})
    if move == SWAP_ALL:
        return Choice(move, "take_the_middle")
    if not cards:
        return Choice(move, "stand")
    return with_swap_reason(sight, move)


def with_swap_reason(sight: Sight, move: str) -> Choice:
    """A swap of one card, with its hint."""
    _, cards = parse(move)
    hand = tuple(sight.view["seats"][sight.seat]["hand"])
    middle = tuple(sight.view["middle"])
    greedy = best_move(hand, middle, swap_all=SWAP_ALL in sight.legal)
    made, best = (strength(after(each, hand, middle)[0]) for each in (move, greedy))
    facts = {"give": cards[0], "take": cards[1]}
    if made < best:
        return Choice(move, "leaves_little", facts)
    if made < strength(hand):
        return Choice(move, "least_harm", facts)
    return Choice(move, "build" if sight.view["stopper"] is None else "best_last_swap", facts)
