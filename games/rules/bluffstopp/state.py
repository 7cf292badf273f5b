"""The state of a Bluffstopp match."""

from dataclasses import dataclass
from typing import Any

from games.rules.cards import DECK, Card, Cards, rank, suit
from games.rules.contract import State
from games.rules.options import HEAD_START, Options, head_starts

Laid = tuple[int, Card, Card]
"""The seat that laid a card, the card, and the claim."""


@dataclass(frozen=True, kw_only=True)
class BluffState(State):
    hand_size: int
    must_play: bool
    self_challenge: bool
    deals: int
    first_to: int | None
    fewest_cards: bool = False
    head_start: tuple[int, ...] = ()
    wins: tuple[int, ...]
    cards_left: tuple[int, ...] = ()
    """With `fewest_cards`: the total of the cards that each seat held at the ends of deals."""
    dealer: int
    left: tuple[int, ...] = ()
    """The seats that have left, in order."""
    deal: int = 0
    previous_winner: int | None = None
    hands: tuple[Cards, ...] = ()
    talon: Cards = ()
    discards: Cards = ()
    cards_laid: int = 0
    pile: tuple[Laid, ...] = ()
    pile_since: int = 0
    """The step at which the top card was laid, or the round began."""
    turn: int | None = None
    passed: tuple[int, ...] = ()
    awaited: tuple[int, ...] = ()
    """The seats that the hold waits for: none when no hold is on."""
    shown: tuple[int, int, Card, Card, int] | None = None
    """The latest challenge, until a card is laid: challenger, layer, card, claim, cards drawn."""
    challenged_at: int = 0

    @property
    def in_play(self) -> tuple[int, ...]:
        return tuple([seat for seat in range(len(self.wins)) if seat not in self.left])

    @property
    def layer(self) -> int | None:
        return self.pile[-1][0] if self.pile else None

    @property
    def claims(self) -> Cards:
        """The legal claims for the next card."""
        return beating(self.pile[-1][2]) if self.pile else DECK

    def may_challenge(self, seat: int) -> bool:
        return bool(self.pile) and (seat != self.layer or self.self_challenge)

    def is_bound_to_play(self, seat: int) -> bool:
        return self.must_play and any(card in self.claims for card in self.hands[seat])


def option_fields(options: Options) -> dict[str, Any]:
    """The options as a state holds them."""
    return {**options, HEAD_START: head_starts(options)}


_BEATING = {
    claim: tuple(card for card in DECK if suit(card) == suit(claim) and rank(card) > rank(claim))
    for claim in DECK
}


def beating(claim: Card) -> Cards:
    return _BEATING[claim]
