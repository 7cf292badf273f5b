"""Stop the Bus: how safe a stop was, judged by what the stopper could know."""

from collections.abc import Sequence
from random import Random

from games.bots.contract import Sight
from games.bots.sharp.bus_memory import STANDING, BusMemory, bits, greedy_swap
from games.rules.events import seen
from games.rules.options import Options
from games.rules.replay import Moment
from games.rules.stop_the_bus import StopTheBus

IMAGINED_HANDS = 3000
"""How many hands are sampled in all, so that a full table takes no longer than a small one."""


def chance_not_lowest(deal: Sequence[Moment], options: Options) -> float:
    """The chance that the stopper beats an opponent. `deal` runs from the dealing to the stop.

    The hidden cards are sampled to fit the swaps so far, as the sharp bot does, and each opponent
    then makes the best of their last turn. Sharing the lowest hand counts as lowest.
    """
    state = deal[-1].state
    stopper = state.stopper
    history = [seen(happened, (stopper,)) for moment in deal for happened in moment.events]
    memory = BusMemory(Sight.of(StopTheBus(), state, stopper, options, history))
    mine, tries = STANDING[sum(bits(state.hands[stopper]))], IMAGINED_HANDS // len(state.last_turns)
    safe = 0
    # Seeded, so that the page shows the same figure every time.
    for hands in memory.imagine(tries, Random(0)):
        middle = bits(state.middle)
        for seat in state.last_turns:
            kept = STANDING[sum(hands[seat])]
            standing, _, left = greedy_swap(hands[seat], middle, state.swap_all)
            if state.stand_on_last_turn and kept >= standing:
                standing, left = kept, middle
            if standing < mine:
                safe += 1
                break
            middle = left
    return safe / tries
