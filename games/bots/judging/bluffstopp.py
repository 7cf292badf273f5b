"""Bluffstopp: the odds of winning the deal. bluff_play_out.py plays an imagined deal to its end."""

from collections.abc import Collection, Iterator, Sequence
from random import Random

from games.bots.contract import Sight
from games.bots.judging.bluff_play_out import BIT, CARD, ImaginedDeal, PlayOutStart, play_out
from games.bots.judging.position import Decision, Position
from games.bots.sharp.bluff_memory import STILL_ABOUT, BluffMemory
from games.rules.bluffstopp.state import BluffState, beating, option_fields
from games.rules.cards import DECK, Card, rank
from games.rules.events import Event, Json
from games.rules.notation import parse
from games.rules.replay import Moment
from games.rules.seating import round_from

WORTH_DOUBTING = 0.15
"""The least probability of a bluff at which a challenge is weighed against allowing."""
LUCK = 23
"""How many random numbers a play-out cycles through."""


class BluffPosition(Position):
    goal = "win_deal"

    def __init__(self, sight: Sight) -> None:
        super().__init__(sight)
        self.memory = memory = BluffMemory(sight)
        view, seats, pile = self.view, self.view["seats"], self.view["pile"]
        self.hand: list[Card] = sorted(seats[self.me]["hand"], key=BIT.__getitem__)
        self.top: Json | None = pile[-1] if pile else None
        self.doubt = 0.0
        if memory.top and memory.top.seat != self.me:
            # A leader may claim any card, and so has no reason to lie about a last one.
            led_last = memory.top.last_card and len(pile) == 1 and memory.top.honest
            self.doubt = 0.0 if led_last else memory.top.doubt
        self.unseen = [BIT[card] for card in DECK if memory.is_about(card)]
        self.claimed = [bit for bit in self.unseen if CARD[bit] in memory.claimed]
        self.lacks = {
            seat: {BIT[card]: odds for card, odds in memory.opponents[seat].lacks.items()}
            for seat, shown in enumerate(seats)
            if seat != self.me and shown["cards"]
        }
        self.held_by_others = sum(seats[seat]["cards"] for seat in self.lacks)
        in_play = [seat for seat, shown in enumerate(seats) if shown["in_play"]]
        self.round = PlayOutStart(
            me=self.me,
            others={seat: round_from(seat, in_play)[:-1] for seat in in_play},
            passed=sum(1 << seat for seat, shown in enumerate(seats) if shown["passed"]),
            yet_to_answer=tuple(seat for seat in view["hold"] if seat != self.me),
            layer=self.top["seat"] if self.top else None,
            claim=BIT[self.top["claim"]] if self.top else 0,
            shown=sum(BIT[card] for card in memory.shown),
            bluffs=[
                0.0 if seat == self.me else each.bluffs_when_stuck.rate
                for seat, each in enumerate(memory.opponents)
            ],
            doubts=[
                0.0 if seat == self.me else each.challenges_blind.rate
                for seat, each in enumerate(memory.opponents)
            ],
        )
        self._parsed: dict[str, tuple[str, int, int]] = {}
        if self._only_places_are_left():
            self.goal = "finish_ahead"

    def _only_places_are_left(self) -> bool:
        """With `fewest_cards`, a wrong challenge of the match's last card can cost places."""
        options, seats = self.sight.options, self.view["seats"]
        if not options.get("fewest_cards") or not self.top or seats[self.top["seat"]]["cards"]:
            return False
        if options["first_to"]:
            return bool(seats[self.top["seat"]]["wins"] + 1 >= options["first_to"])
        return bool(self.view["deal"] >= options["deals"])

    def moves(self) -> list[str]:
        """A challenge is left out after a hold, as that choice was judged during the hold."""
        legal = self.sight.legal
        if self.view["turn"] != self.me or self.view["hold"]:
            return ["allow", "challenge"] if self.doubt >= WORTH_DOUBTING else ["allow"]
        claims = beating(self.top["claim"]) if self.top else DECK
        moves = [f"lay {card} as {card}" for card in self.hand if card in claims]
        if "pass" in legal:
            moves.append("pass")
        if len(self.hand) > 1:
            moves += [f"lay {self.hand[0]} as {claim}" for claim in self._bluffs(claims)]
        return moves

    def _bluffs(self, claims: Sequence[Card]) -> list[Card]:
        """The highest claim, and the highest that no opponent can hold."""
        memory = self.memory
        spent = {*memory.shown, *memory.claimed, *memory.denied, self.hand[0]}
        believable = sorted((card for card in claims if card not in spent), key=rank, reverse=True)
        safe = [card for card in believable if not memory.is_about(card)]
        return list(dict.fromkeys(safe[:1] + believable[:1]))

    def imagine(self, chance: Random) -> ImaginedDeal:
        random, view, top = chance.random, self.view, self.top
        deck = sorted(self.unseen, key=lambda _: random())
        card = BIT[top["card"]] if top and top["card"] else 0
        if top and not card:
            claim = self.round.claim
            honest = claim in deck and random() >= self.doubt
            # A bluffer gets rid of a low card.
            card = claim if honest else min([bit for bit in deck[:3] if bit != claim] or deck)
            deck.remove(card)
        gone = [bit for bit in self.claimed if bit != card and random() > STILL_ABOUT]
        for bit in gone[: len(deck) - self.held_by_others - view["talon"]]:
            deck.remove(bit)
            deck.insert(0, bit)
        del deck[: len(deck) - self.held_by_others - view["talon"]]
        hands = [0] * len(view["seats"])
        hands[self.me] = sum([BIT[held] for held in self.hand])
        for seat, lacks in self.lacks.items():
            for _ in range(view["seats"][seat]["cards"]):
                for _ in deck if lacks else ():
                    if deck[-1] not in lacks or random() < lacks[deck[-1]]:
                        break
                    deck.insert(int(random() * len(deck)), deck.pop())
                hands[seat] += deck.pop()
        return ImaginedDeal(hands, card, deck, [random() for _ in range(LUCK)])

    def play_out(self, imagined: ImaginedDeal, move: str) -> float:
        if move not in self._parsed:
            shape, cards = parse(move)
            card, claim = (BIT[each] for each in cards) if cards else (0, 0)
            self._parsed[move] = shape, card, claim
        winner, hands = play_out(self.round, imagined, *self._parsed[move])
        if self.goal == "win_deal":
            return float(winner == self.me)
        scores = [
            (shown["wins"] + (seat == winner), -shown["cards_left"] - hands[seat].bit_count())
            for seat, shown in enumerate(self.view["seats"])
        ]
        mine, others = scores[self.me], [scores[s] for s in self.round.others[self.me]]
        return float(sum((mine > other) + (mine >= other) for other in others)) / 2 / len(others)

    def dealt_afresh(self, chance: Random) -> BluffState:
        """Only this seat is awaited on the top card, so that no bot challenges first."""
        view, seats, imagined = self.view, self.view["seats"], self.imagine(chance)
        hands = [tuple(card for card in DECK if BIT[card] & hand) for hand in imagined.hands]
        hands[self.me] = tuple(seats[self.me]["hand"])
        talon = tuple(CARD[bit] for bit in imagined.talon)
        known = [laid["card"] for laid in view["pile"][:-1]] + [CARD.get(imagined.top)]
        placed = {*talon, *known, *(card for hand in hands for card in hand)}
        rest = [card for card in DECK if card not in placed]
        chance.shuffle(rest)
        # The pile's hidden cards are taken from the end, and cannot be ones that the seat has seen.
        rest.sort(key=lambda card: bool(self.memory.is_about(card)))
        pile = tuple(
            (laid["seat"], card or rest.pop(), laid["claim"])
            for laid, card in zip(view["pile"], known, strict=False)
        )
        shown, options = view["challenge"], self.sight.options
        return BluffState(
            **option_fields(options),
            wins=tuple(each["wins"] for each in seats),
            cards_left=tuple(each["cards_left"] for each in seats if options["fewest_cards"]),
            dealer=view["dealer"],
            left=tuple(each["seat"] for each in self.sight.history if each["code"] == "leave"),
            deal=view["deal"],
            previous_winner=view["previous_winner"],
            hands=tuple(hands),
            talon=talon,
            discards=tuple(rest),
            cards_laid=sum(happened["code"] == "lay" for happened in self.this_deal()),
            pile=pile,
            turn=view["turn"],
            passed=tuple(seat for seat, each in enumerate(seats) if each["passed"]),
            awaited=(self.me,) if view["hold"] or view["turn"] != self.me else (),
            shown=shown and tuple(shown[k] for k in ("seat", "layer", "card", "claim", "drawn")),
        )

    def events_so_far(self, state: BluffState) -> list[Event]:
        """The deal event gets the new hands, because bots read their hands from it."""
        deal, *rest = super().events_so_far(state)
        hands = {str(seat): list(hand) for seat, hand in enumerate(state.hands) if hand}
        return [{"public": deal["public"], "secrets": hands | deal["secrets"]}, *rest]

    @classmethod
    def decisions(
        cls, moments: Sequence[Moment], seat: int, unchosen: Collection[int]
    ) -> list[Decision]:
        """A hold that ran out counts as `allow`, unless the seat later challenged that card."""
        lapsed = [
            Decision(step, "allow")
            for step, moment in enumerate(moments[1:])
            if moment.move == "proceed" and seat in moments[step].state.awaited
        ]
        made = sorted(super().decisions(moments, seat, unchosen) + lapsed)

        def card_at(step: int) -> int:
            return int(moments[step].state.pile_since)

        challenged = {card_at(step) for step, move in made if move == "challenge"}
        return [d for d in made if d.move != "allow" or card_at(d.step) not in challenged]

    @staticmethod
    def reached_goal(later: Iterator[Json], seat: int) -> bool | None:
        for happened in later:
            if happened["code"] == "deal_over":
                return bool(happened["winner"] == seat)
            if happened["code"] == "leave" and happened["seat"] == seat:
                break
        return None
