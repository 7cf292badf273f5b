"""Bluffstopp: weighs every move by the chance of winning the deal that it leaves."""

from collections.abc import Iterator, Sequence
from math import exp, prod
from random import Random

from games.bots.contract import Choice, Sight
from games.bots.sharp.bluff_memory import BluffMemory, TopClaim
from games.rules.bluffstopp.rounds import PENALTY
from games.rules.bluffstopp.state import beating
from games.rules.cards import ACE, DECK, Card, rank, suit

CARD_WORTH = 0.3
"""Each card fewer in hand multiplies a seat's odds of winning by e to this power."""
LEAD_WORTH = 0.8
"""The value of having the lead, measured in cards."""
ONE_CARD_LEAD_WORTH = 14.0
"""The value of the lead with one card left, as that card is laid truthfully and wins."""
SKILL = 1.0
"""The bot's assumed advantage over a typical opponent, measured in cards."""
HIGH_CARD_WORTH = 0.7
"""How much more an ace in hand is worth than a two, measured in cards."""
CAUTION = 0.25
"""The bot challenges only if that looks better than allowing, by this share."""
WHIM = 0.1
"""On each turn the value of bluffs is varied at random. This is the size of that variation."""
LIKELY_TRUE = 0.35
"""A claim is called probably true while the chance of a bluff is below this."""
SURE_BLUFF = ("holds_claim", "claim_was_shown", "laid_claim")
"""The reasons for a challenge that cannot be wrong."""


def choose(sight: Sight, chance: Random) -> Choice:
    table = _Table(sight)
    top = table.memory.top
    if top and top.seat != sight.seat:
        challenge = table.challenge(top)
        if challenge:
            return challenge
        if "allow" in sight.legal:
            reason = "likely_true" if top.doubt < LIKELY_TRUE else "not_worth_the_risk"
            if top.last_card:
                reason = "keep_your_place"
            return Choice("allow", reason, {"claim": top.card})
    return max(table.plays(chance.gauss(1, WHIM)), key=lambda play: play[0])[1]


def with_challenge_reason(memory: BluffMemory, top: TopClaim) -> Choice:
    facts = {"claim": top.card}
    for reason, cards in zip(SURE_BLUFF, (memory.hand, memory.shown, memory.laid), strict=True):
        if top.card in cards:
            return Choice("challenge", reason, facts)
    if top.last_card:
        return Choice("challenge", "last_card", facts)
    if top.card in memory.claimed:
        return Choice("challenge", "claimed_before", facts)
    if top.doubt < 0.5:
        return Choice("challenge", "high_stakes", facts)
    caught = memory.opponents[top.seat].caught
    return Choice("challenge", "known_bluffer" if caught else "unlikely_claim", facts)


class _Table:
    def __init__(self, sight: Sight) -> None:
        self.sight, self.me, self.memory = sight, sight.seat, BluffMemory(sight)
        seats = sight.view["seats"]
        self.hand: list[Card] = seats[self.me]["hand"]
        self.sizes = {seat: shown["cards"] for seat, shown in enumerate(seats) if shown["in_play"]}
        self.others = [seat for seat in self.sizes if seat != self.me]
        self.in_round = [seat for seat in self.others if not seats[seat]["passed"]]

    def outlook(self, leader: int | None, changes: dict[int, float]) -> float:
        """My chance to win the deal, with this leader and these changes to the hands' sizes."""
        odds = {}
        for seat, size in self.sizes.items():
            cards = size + changes.get(seat, 0) - SKILL * (seat == self.me)
            if seat == leader:
                one_card = round(size + changes.get(seat, 0)) <= 1
                cards -= ONE_CARD_LEAD_WORTH if one_card else LEAD_WORTH
            odds[seat] = exp(-CARD_WORTH * cards)
        return odds[self.me] / sum(odds.values())

    def challenge(self, top: TopClaim) -> Choice | None:
        choice = with_challenge_reason(self.memory, top)
        if choice.reason in SURE_BLUFF:
            return choice
        if top.last_card:
            return None if self._guards_place(top) else choice
        right = self.outlook(self.me, {top.seat: PENALTY})
        wrong = self.outlook(top.seat, {self.me: PENALTY})
        stands = self._goes_uncovered(top.card, [s for s in self.in_round if s != top.seat])
        let_go = stands * self.outlook(top.seat, {}) + (1 - stands) * self.outlook(None, {})
        if not self.sight.view["seats"][self.me]["passed"] and rank(top.card) < ACE:
            can_follow = any(card in beating(top.card) for card in self.hand)
            let_go = max(let_go, self.outlook(None, {self.me: -0.7 if can_follow else -0.2}))
        if top.doubt * right + (1 - top.doubt) * wrong <= let_go * (1 + CAUTION):
            return None
        return choice

    def _guards_place(self, last: TopClaim) -> bool:
        """With `fewest_cards`, a wrong challenge of the match's last card can cost places."""
        options, view = self.sight.options, self.sight.view
        if not options.get("fewest_cards") or "allow" not in self.sight.legal:
            return False
        seats = view["seats"]
        if options["first_to"]:
            ends = seats[last.seat]["wins"] + 1 >= options["first_to"]
        else:
            ends = view["deal"] >= options["deals"]

        def score(seat: int, drawn: int = 0) -> tuple[int, int]:
            held = seats[seat]["cards_left"] + self.sizes[seat] + drawn
            return seats[seat]["wins"] + (seat == last.seat), -held

        def share_beaten(drawn: int) -> float:
            mine = score(self.me, drawn)
            halves = sum((mine > score(seat)) + (mine >= score(seat)) for seat in self.others)
            return halves / 2 / len(self.others)

        kept, wrong = share_beaten(0), share_beaten(PENALTY)
        right = kept + (1 - kept) * self.outlook(self.me, {last.seat: PENALTY})
        # A leader may claim any card, and so has no reason to lie about a last one.
        doubt = last.doubt if len(view["pile"]) > 1 else 0.0
        return ends and wrong < kept and doubt * right + (1 - doubt) * wrong < kept

    def plays(self, nerve: float) -> Iterator[tuple[float, Choice]]:
        """The moves worth considering, each with its outlook.

        `nerve` multiplies a bluff's outlook.
        """
        top = self.memory.top
        claims = beating(top.card) if top else DECK
        fitting = [card for card in self.hand if card in claims]
        for card in fitting:
            yield self._lay(card, card), self._true_choice(card, leading=top is None)
        if "pass" in self.sight.legal:
            reason = "last_card_must_be_true" if len(self.hand) == 1 else "bluff_too_risky"
            yield self.outlook(None, {}), Choice("pass", "save_high_card" if fitting else reason)
        # A leader can always tell the truth, so it does that until it has seen whether these
        # opponents ever let a card go unchallenged.
        if len(self.hand) == 1 or not (top or self.memory.cards_let_go):
            return
        card = min(self.hand, key=self._worth)
        unbelievable = self.memory.shown | self.memory.claimed | self.memory.denied
        for claim in claims:
            if claim == card or claim in unbelievable:
                continue
            unseen = self.memory.is_about(claim)
            reason = "bluff" if unseen else "safe_bluff"
            choice = Choice(f"lay {card} as {claim}", reason, {"card": card, "claim": claim})
            yield nerve * self._lay(card, claim), choice

    def _lay(self, card: Card, claim: Card) -> float:
        if len(self.hand) == 1:
            return 2.0
        # Within half a card of -1, so that the size of the hand can still be told by rounding.
        shed = -1 + self._worth(card) - HIGH_CARD_WORTH / 2
        stands = self._goes_uncovered(claim, self.in_round)
        mine = {self.me: shed}
        unchallenged = stands * self.outlook(self.me, mine)
        unchallenged += (1 - stands) * self.outlook(None, mine)
        outlook, quiet = 0.0, 1.0
        for seat in self.others:
            risk = self.memory.opponents[seat].challenges_blind.rate
            if card == claim:
                after = self.outlook(self.me, {**mine, seat: PENALTY})
            else:
                risk += (1 - risk) * self.memory.holds(seat, claim)
                after = self.outlook(seat, {self.me: shed + PENALTY})
            outlook, quiet = outlook + quiet * risk * after, quiet * (1 - risk)
        return outlook + quiet * unchallenged

    def _goes_uncovered(self, claim: Card, seats: Sequence[int]) -> float:
        if not (higher := beating(claim)):
            return 1.0
        memory = self.memory
        return prod(
            memory.holds_none(seat, higher) * (1 - memory.opponents[seat].bluffs_when_stuck.rate)
            for seat in seats
        )

    def _worth(self, card: Card) -> float:
        """The value of keeping this card, measured in cards.

        High cards fit often and win rounds.
        """
        alone = not any(suit(other) == suit(card) and other != card for other in self.hand)
        return HIGH_CARD_WORTH * ((rank(card) - 2) / 12) ** 2 + 0.05 * alone

    def _true_choice(self, card: Card, *, leading: bool) -> Choice:
        if len(self.hand) == 1:
            reason = "goes_out"
        elif self._goes_uncovered(card, self.in_round) > 0.6:
            reason = "takes_lead"
        else:
            reason = "true_lead" if leading else "true_card"
        return Choice(f"lay {card} as {card}", reason, {"card": card})
