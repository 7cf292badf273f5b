"""Stop the Bus: the odds of not being lowest at this deal's showdown."""

from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, combinations
from random import Random

from games.bots.contract import Sight
from games.bots.judging.position import Position
from games.bots.sharp.bus_memory import (
    BIT,
    LOWEST_PAIR,
    STANDING,
    BusMemory,
    Trio,
    bits,
    greedy_swap,
)
from games.rules.events import Json
from games.rules.options import head_starts
from games.rules.seating import round_from
from games.rules.stop_the_bus import MOST_TURNS, BusState, after, starting_tokens

CARD = {bit: card for card, bit in BIT.items()}
WHOLE_HANDS = 1500
"""How many hands are sampled for a seat with no known card. Other seats' are enumerated."""
TRIES = 12
"""The weighted draws tried for a seat's hand. If all hit taken cards, any free ones are dealt."""


class BusPosition(Position):
    goal = "keep_token"

    def __init__(self, sight: Sight) -> None:
        super().__init__(sight)
        seats, self.stopper = self.view["seats"], self.view["stopper"]
        self.memory = BusMemory(sight)
        self.hand, middle = tuple(seats[self.me]["hand"]), tuple(self.view["middle"])
        self.left = {move: tuple(map(bits, after(move, self.hand, middle))) for move in sight.legal}
        in_play = [seat for seat, shown in enumerate(seats) if shown["in_play"]]
        order = round_from(self.me, in_play)
        if self.stopper is None:
            self.turns = order * (MOST_TURNS - seats[self.me]["turns_taken"] - 1)
            self.turns += tuple(s for s in order[:-1] if self._is_yet_to_move(s))
        else:
            last = round_from(self.stopper, range(len(seats)))[:-1]
            self.turns = tuple(s for s in last[last.index(self.me) + 1 :] if s in in_play)
        self.others = order[:-1]

    def _is_yet_to_move(self, seat: int) -> bool:
        seats = self.view["seats"]
        return bool(seats[seat]["turns_taken"] <= seats[self.me]["turns_taken"])

    def moves(self) -> list[str]:
        # Best hand first: of moves that did equally well, the earlier is advised.
        return sorted(self.left, key=lambda move: -STANDING[sum(self.left[move][0])])

    @cached_property
    def _guesses(self) -> dict[int, tuple[list[Trio], list[float]]]:
        """For each seat that has moved: its possible hidden cards, weighted by its moves."""
        unseen, chance, guesses = self.memory.unseen, Random(0), {}
        for seat, opponent in self.memory.opponents.items():
            if not opponent.turns:
                continue
            if known := tuple(opponent.known):
                hidden: list[Trio] = list(combinations(unseen, 3 - len(known)))
            else:
                hidden = [tuple(chance.sample(unseen, 3)) for _ in range(WHOLE_HANDS)]
            weights = accumulate([opponent.likelihood(known + cards) for cards in hidden])
            guesses[seat] = hidden, list(weights)
        return guesses

    def imagine(self, chance: Random) -> dict[int, Trio]:
        hidden, used = {}, 0
        for seat, (guesses, weights) in self._guesses.items():
            for _ in range(TRIES):
                (cards,) = chance.choices(guesses, cum_weights=weights)
                if not sum(cards) & used:
                    hidden[seat], used = cards, used + sum(cards)
                    break
        opponents = self.memory.opponents
        owed = {seat: 3 - len(each.known) for seat, each in opponents.items() if seat not in hidden}
        if owed:
            free = [card for card in self.memory.unseen if not card & used]
            rest = chance.sample(free, sum(owed.values()))
            hidden |= {seat: tuple([rest.pop() for _ in range(n)]) for seat, n in owed.items()}
        return {seat: (*sorted(each.known), *hidden[seat]) for seat, each in opponents.items()}

    def play_out(self, imagined: dict[int, Trio], move: str) -> float:
        """Everybody makes the swap that gives the best hand, and the first with a pair stops."""
        hands, swap_all = dict(imagined), self.memory.swap_all
        hands[self.me], middle = self.left[move]
        may_stand = self.sight.options["stand_on_last_turn"]
        last_turns = self.others if move.endswith("stop") else self.turns
        if self.stopper is None and not move.endswith("stop"):
            last_turns = ()
            for seat in self.turns:
                standing, hands[seat], middle = greedy_swap(hands[seat], middle, swap_all)
                if standing >= LOWEST_PAIR:
                    last_turns = round_from(seat, sorted(hands))[:-1]
                    break
        for seat in last_turns:
            standing, hand, rest = greedy_swap(hands[seat], middle, swap_all)
            if not may_stand or standing > STANDING[sum(hands[seat])]:
                hands[seat], middle = hand, rest
        mine = STANDING[sum(hands.pop(self.me))]
        return float(mine > min([STANDING[sum(hand)] for hand in hands.values()]))

    def dealt_afresh(self, chance: Random) -> BusState:
        view, options, seats = self.view, self.sight.options, self.view["seats"]
        hands = {s: tuple(CARD[bit] for bit in hand) for s, hand in self.imagine(chance).items()}
        hands[self.me] = self.hand
        out_at: dict[int, int] = {}
        for happened in self.sight.history:
            gone = [happened["seat"]] if happened["code"] == "leave" else happened.get("out", ())
            out_at |= dict.fromkeys(gone, len(out_at))
        return BusState(
            starting_tokens=starting_tokens(options),
            stand_on_last_turn=options["stand_on_last_turn"],
            swap_all=self.memory.swap_all,
            stake=options["stake"],
            deals=options["deals"],
            head_start=head_starts(options),
            tokens=tuple(shown["tokens"] for shown in seats),
            out_at=tuple(out_at.get(seat) for seat in range(len(seats))),
            dealer=view["dealer"],
            deal=view["deal"],
            hands=tuple(hands.get(seat, ()) for seat in range(len(seats))),
            middle=tuple(view["middle"]),
            turn=self.me,
            turns_taken=tuple(shown["turns_taken"] for shown in seats),
            stopper=self.stopper,
            last_turns=() if self.stopper is None else (self.me, *self.turns),
        )

    @staticmethod
    def reached_goal(later: Iterator[Json], seat: int) -> bool | None:
        showdown = next((happened for happened in later if happened["code"] == "showdown"), None)
        if showdown is None or all(shown["seat"] != seat for shown in showdown["hands"]):
            return None
        return seat not in showdown["lowest"] or showdown["spared"]
