"""Bluffstopp: the cards that a seat can account for, and how each opponent has behaved."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from games.bots.contract import Sight
from games.rules.bluffstopp.state import beating
from games.rules.cards import ACE, DECK, Card, rank
from games.rules.events import Json
from games.rules.options import head_start_of

EVENTS_RECALLED = 1500
"""Deals older than this many events are forgotten, so a long match does not slow the bot."""
STILL_ABOUT = 0.25
"""The chance that a card that was claimed, and never shown, is not in the discards."""
HELD_BACK, PLAYED_OVER = 0.08, 0.3
"""The likelihoods of holding a card that fits after passing, and after laying a higher one."""


class Habit:
    """An estimate of how often an opponent does something: possible rates, each with a weight."""

    def __init__(self, weights: dict[float, float]) -> None:
        self.weights = weights

    @property
    def rate(self) -> float:
        return sum(rate * weight for rate, weight in self.weights.items())

    def observe(self, if_they_do: float, if_they_do_not: float) -> None:
        """Updates the weights from one observation, by Bayes' rule.

        The arguments are the observation's likelihood if the opponent did the thing, and if not.
        """
        weights = {
            rate: weight * (rate * if_they_do + (1 - rate) * if_they_do_not)
            for rate, weight in self.weights.items()
        }
        total = sum(weights.values())
        # No weight falls to zero, so the estimate can follow a player whose habits change.
        self.weights = {rate: max(weight / total, 1e-4) for rate, weight in weights.items()}


@dataclass
class BluffOpponent:
    bluffs_when_stuck: Habit = field(
        default_factory=lambda: Habit({0.02: 0.7, 0.45: 0.18, 0.97: 0.12})
    )
    bluffs_as_leader: Habit = field(
        default_factory=lambda: Habit({0.01: 0.75, 0.25: 0.2, 0.8: 0.05})
    )
    challenges_blind: Habit = field(
        default_factory=lambda: Habit({0.01: 0.78, 0.15: 0.16, 0.5: 0.04, 0.98: 0.02})
    )
    caught: int = 0
    lacks: dict[Card, float] = field(default_factory=dict)
    """The relative chance that it holds each card that it could have laid, but did not."""

    def passed_over(self, cards: Sequence[Card], likelihood: float) -> None:
        for card in cards:
            self.lacks[card] = min(likelihood, self.lacks.get(card, 1))


@dataclass
class TopClaim:
    """The top card's claim.

    `honest` and `bluffed` are the chances of this claim from an honest and from a bluffing player.
    """

    seat: int
    card: Card
    habit: Habit
    honest: float
    bluffed: float
    last_card: bool

    @property
    def doubt(self) -> float:
        """The chance that it is a bluff."""
        rate = self.habit.rate
        return 1 - self.honest / (self.honest + rate * self.bluffed)


class BluffMemory:
    def __init__(self, sight: Sight) -> None:
        self.me = sight.seat
        options, seats = sight.options, range(len(sight.view["seats"]))
        self.dealt = [options["hand_size"] - head_start_of(options, seat) for seat in seats]
        self.opponents = [BluffOpponent() for _ in seats]
        self.top: TopClaim | None = None
        self.cards_let_go = 0
        self._deal([])
        for happened in _recalled(sight.history):
            self._follow(happened)

    def is_about(self, card: Card) -> float:
        """The chance that the card is in an opponent's hand or the talon."""
        if card in self.hand or card in self.laid or card in self.shown:
            return 0.0
        return STILL_ABOUT if card in self.claimed else 1.0

    def holds(self, seat: int, card: Card) -> float:
        """The chance that the opponent holds the card."""
        return min(1.0, self._suspected(seat, card) * self.sizes[seat] / self._hidden())

    def holds_none(self, seat: int, cards: Sequence[Card]) -> float:
        about = sum([self._suspected(seat, card) for card in cards])
        return float(max(0.02, 1 - self.sizes[seat] / self._hidden()) ** about)

    def _suspected(self, seat: int, card: Card) -> float:
        return self.is_about(card) * self.opponents[seat].lacks.get(card, 1)

    def _hidden(self) -> int:
        return max(1, len(DECK) - len(self.hand) - self.out_of_play)

    def _deal(self, hand: list[Card]) -> None:
        self.hand = set(hand)
        self.sizes = list(self.dealt)
        for opponent in self.opponents:
            opponent.lacks = {}
        self._new_talon()

    def _new_talon(self) -> None:
        self.laid: set[Card] = set()
        self.shown: set[Card] = set()
        self.claimed: set[Card] = set()
        """Claims that nobody challenged."""
        self.denied: set[Card] = set()
        """Claims that were caught, perhaps by the card's holder."""
        self.out_of_play = 0

    def _follow(self, happened: Json) -> None:
        code, seat = happened["code"], happened.get("seat")
        mine = happened["known"].get(str(self.me), []) if "known" in happened else []
        if code == "allow":
            self._let_go(happened["seat"])
        elif code == "lay":
            self._lay(happened["seat"], happened["claim"], mine)
        elif code == "pass":
            self._pass(self.opponents[happened["seat"]])
        elif code == "challenge":
            self._challenge(happened["seat"], happened["card"])
        elif code in ("lead", "deal_over"):
            self._close_claim()
        elif code == "draw" and seat is not None:
            self._draw(seat, happened["count"], mine)
        elif code == "leave" and seat is not None:
            self.sizes[seat] = 0
        elif code == "new_talon":
            self._new_talon()
        elif code == "deal":
            self._deal(mine)

    def _lay(self, seat: int, claim: Card, mine: list[Card]) -> None:
        under = self.top
        self._close_claim()
        opponent = self.opponents[seat]
        if under is None:
            habit, honest = opponent.bluffs_as_leader, self.is_about(claim)
            # An ace keeps the lead, so it is what a bluffing leader says most.
            bluffed = 6.0 if rank(claim) == ACE else 0.7
        else:
            fitting = beating(under.card)
            lower = fitting[: fitting.index(claim)]
            habit = opponent.bluffs_when_stuck
            honest = self.holds(seat, claim) * self.holds_none(seat, lower)
            favoured = 0.55 * (not lower) + 0.15 * (rank(claim) == ACE)
            bluffed = self.holds_none(seat, fitting) * (favoured + 0.3 / len(fitting))
            opponent.passed_over(lower, PLAYED_OVER)
        self.sizes[seat] -= 1
        self.out_of_play += 1
        self.hand.difference_update(mine)
        self.laid.update(mine)
        self.top = TopClaim(seat, claim, habit, honest, bluffed, last_card=not self.sizes[seat])

    def _pass(self, opponent: BluffOpponent) -> None:
        opponent.bluffs_when_stuck.observe(0.02, 1)
        if self.top:
            opponent.passed_over(beating(self.top.card), HELD_BACK)

    def _draw(self, seat: int, count: int, mine: list[Card]) -> None:
        self.hand.update(mine)
        self.sizes[seat] += count
        fresh, opponent = count / max(1, self.sizes[seat]), self.opponents[seat]
        opponent.lacks = {card: old + fresh * (1 - old) for card, old in opponent.lacks.items()}

    def _let_go(self, seat: int) -> None:
        if self.top and not self.top.last_card:
            self.opponents[seat].challenges_blind.observe(0.02, 1)

    def _challenge(self, seat: int, card: Card) -> None:
        top, self.top = self.top, None
        assert top is not None, "only a card that was laid can be challenged"
        bluff = card != top.card
        if not top.last_card and seat != top.seat:
            had_cause = self.holds(seat, top.card) if bluff else 0.0
            if top.card in self.shown or top.card in self.claimed:
                had_cause = 0.5
            self.opponents[seat].challenges_blind.observe(1, had_cause)
        if bluff:
            top.habit.observe(1, 0)
            self.denied.add(top.card)
            self.opponents[top.seat].caught += 1
        else:
            top.habit.observe(0.6, 1)
        self.shown.add(card)

    def _close_claim(self) -> None:
        """Records that the top card went unchallenged."""
        if top := self.top:
            top.habit.observe(top.honest + top.bluffed, top.honest)
            self.claimed.add(top.card)
            self.cards_let_go += 1
            self.top = None


def _recalled(history: Sequence[Json]) -> Sequence[Json]:
    start = max(0, len(history) - EVENTS_RECALLED)
    deals = (n for n in range(start, len(history)) if history[n]["code"] == "deal")
    earlier = (n for n in reversed(range(start)) if history[n]["code"] == "deal")
    first = next(deals, None)
    return history[next(earlier) if first is None else first :]
