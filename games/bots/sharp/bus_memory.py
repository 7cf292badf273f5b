"""Stop the Bus: what the public swaps of a deal say about the hidden hands.

A card is one bit here, so that three cards add up to a key of `STANDING`.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate, combinations
from random import Random

from games.bots.contract import Sight
from games.rules.cards import DECK, Card
from games.rules.hand_ranking import strength

Trio = tuple[int, ...]

BIT = {card: 1 << index for index, card in enumerate(DECK)}
GUESSES = 360
"""How many hands are sampled, over all the opponents."""
ODD_SWAP, ODD_STOP, ODD_WAIT = 0.004, 0.02, 0.08
"""The likelihoods of a swap that is not the best, a stop without a pair, and no stop with one."""


def _standings() -> dict[int, float]:
    hands = sorted((strength(h), BIT[h[0]] + BIT[h[1]] + BIT[h[2]]) for h in combinations(DECK, 3))
    beaten: dict[tuple[int, ...], float] = {}
    return {key: beaten.setdefault(worth, n / len(hands)) for n, (worth, key) in enumerate(hands)}


def bits(cards: Iterable[Card]) -> Trio:
    return tuple(BIT[card] for card in cards)


STANDING = _standings()
"""For each hand, the share of all hands that it beats."""
LOWEST_PAIR = STANDING[sum(bits(("2C", "2D", "3H")))]


def greedy_swap(hand: Trio, middle: Trio, swap_all: bool = False) -> tuple[float, Trio, Trio]:
    """The standing, the hand and the middle after the swap that gives the best hand."""
    (a, b, c), (x, y, z) = hand, middle
    best = -1.0
    if swap_all:
        best, hand, middle = STANDING[x + y + z], middle, hand
    for give, one, two in ((a, b, c), (b, a, c), (c, a, b)):
        kept = one + two
        if (standing := STANDING[kept + x]) > best:
            best, hand, middle = standing, (one, two, x), (give, y, z)
        if (standing := STANDING[kept + y]) > best:
            best, hand, middle = standing, (one, two, y), (x, give, z)
        if (standing := STANDING[kept + z]) > best:
            best, hand, middle = standing, (one, two, z), (x, y, give)
    return best, hand, middle


@dataclass
class SeenTurn:
    middle: Trio
    could_stop: bool
    swap: tuple[int, int] | None = None
    """The card given and the card taken."""
    stopped: bool = False


@dataclass
class BusOpponent:
    may_swap_all: bool = False
    known: set[int] = field(default_factory=set)
    """The cards that it took from the middle and still holds."""
    turns: list[SeenTurn] = field(default_factory=list)

    def likelihood(self, hand: Trio) -> float:
        """The likelihood of the opponent's last two turns, if it now holds this hand."""
        likelihood = 1.0
        for turn in self.turns[:-3:-1]:
            made = STANDING[sum(hand)]
            if turn.could_stop and turn.stopped != (made >= LOWEST_PAIR):
                likelihood *= ODD_STOP if turn.stopped else ODD_WAIT
            if turn.swap:
                gave, took = turn.swap
                hand = tuple([gave if card == took else card for card in hand])
            best = greedy_swap(hand, turn.middle, self.may_swap_all)[0]
            if turn.could_stop and turn is self.turns[0] and STANDING[sum(hand)] >= LOWEST_PAIR:
                best = max(best, STANDING[sum(hand)])  # It could have stopped without swapping.
            if best > made:
                likelihood *= ODD_SWAP
        return likelihood


class BusMemory:
    def __init__(self, sight: Sight) -> None:
        seats, history = sight.view["seats"], sight.history
        self.swap_all = bool(sight.options.get("swap_all"))
        opponents = {seat: BusOpponent(self.swap_all) for seat in range(len(seats))}
        dealt = next(n for n in reversed(range(len(history))) if history[n]["code"] == "deal")
        middle, stopped = bits(history[dealt]["middle"]), False
        seen = {*middle, *bits(seats[sight.seat]["hand"])}
        for happened in history[dealt:]:
            if happened["code"] == "swap":
                gave, took = BIT[happened["gave"]], BIT[happened["took"]]
                opponent = opponents[happened["seat"]]
                opponent.known = opponent.known - {gave} | {took}
                opponent.turns.append(SeenTurn(middle, not stopped, (gave, took)))
                middle = tuple(gave if card == took else card for card in middle)
                seen.add(gave)
            elif happened["code"] == "swap_all":
                opponent = opponents[happened["seat"]]
                opponent.known = set(middle)
                middle = bits(happened["gave"])
                # Its earlier turns were about cards that it no longer holds.
                opponent.turns = [SeenTurn(middle, not stopped)]
                seen.update(middle)
            elif happened["code"] in ("stop", "stand"):
                # A stop after a swap is part of that turn: without a swap it is a seat's first.
                turns = opponents[happened["seat"]].turns
                if stopped or not turns:
                    turns.append(SeenTurn(middle, not stopped))
                turns[-1].stopped, stopped = not stopped, True
        self.opponents = {
            seat: opponent
            for seat, opponent in opponents.items()
            if seat != sight.seat and seats[seat]["in_play"]
        }
        self.unseen = [card for card in BIT.values() if card not in seen]

    def imagine(self, count: int, chance: Random) -> Iterator[dict[int, Trio]]:
        """Samples the opponents' hands. Hands that fit their moves better come more often."""
        guesses = {seat: self._guesses(seat, 3 * count, chance) for seat in self.opponents}
        # Opponents who have moved are dealt first, before others take the cards that fit their
        # moves.
        order = sorted(guesses, key=lambda seat: not guesses[seat])
        for number in range(count):
            hands, used = {}, 0
            for seat in order:
                known = self.opponents[seat].known
                free = (g for g in guesses[seat][number::count] if not sum(g) & used)
                hidden = next(free, None)
                if hidden is None:
                    rest = [card for card in self.unseen if not card & used]
                    hidden = tuple(chance.sample(rest, 3 - len(known)))
                hands[seat], used = (*sorted(known), *hidden), used + sum(hidden)
            yield hands

    def _guesses(self, seat: int, count: int, chance: Random) -> list[Trio]:
        """Samples of the seat's hidden cards. There are none until it has had a turn."""
        opponent = self.opponents[seat]
        if not opponent.turns:
            return []
        hidden = 3 - len(opponent.known)
        if hidden < 2:
            guesses: list[Trio] = list(combinations(self.unseen, hidden))
        else:
            tries = GUESSES // len(self.opponents)
            guesses = [tuple(chance.sample(self.unseen, hidden)) for _ in range(tries)]
        weights = accumulate(opponent.likelihood((*opponent.known, *guess)) for guess in guesses)
        return chance.choices(guesses, cum_weights=list(weights), k=count)
