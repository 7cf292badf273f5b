"""Stress: the odds of playing more cards than the other seat before new ones are turned.

Only the choice between cards that fit is judged. The two seats are taken to be equally quick.
"""

from collections.abc import Collection, Iterator, Sequence
from random import Random
from typing import NamedTuple

from games.bots.contract import Sight
from games.bots.judging.position import Decision, Position
from games.bots.sharp.stress import WAITING_SEAT_GOES_FIRST
from games.rules.cards import DECK, Card
from games.rules.events import Json
from games.rules.notation import parse
from games.rules.replay import Moment
from games.rules.stress import BOTH, StressState

REFILLS = 10
"""How many refills are sampled for each seat. Play hardly ever needs more before a `turn`."""


class ImaginedRace(NamedTuple):
    refills: tuple[list[Card], list[Card]]
    luck: list[float]


class StressPosition(Position):
    goal = "play_more"

    def __init__(self, sight: Sight) -> None:
        super().__init__(sight)
        self.work = [[card for card in shown["work"] if card] for shown in self.view["seats"]]
        self.draws: list[int] = [shown["draw"] for shown in self.view["seats"]]
        self.centre: list[list[Card]] = [[], []]
        self.reserve: list[Card] = []
        for happened in self.this_deal():
            self._follow(happened)
        shown = {*self.work[0], *self.work[1], *self.centre[0], *self.centre[1], *self.reserve}
        self.unseen = [card for card in DECK if card not in shown]
        self.plays = {move: parse(move)[1] for move in sight.legal}

    def _follow(self, happened: Json) -> None:
        if happened["code"] == "play":
            self.centre[happened["pile"]].append(happened["card"])
        elif happened["code"] == "new_reserve":
            self.reserve += self.centre[0][:-1] + self.centre[1][:-1]
            self.centre = [pile[-1:] for pile in self.centre]
        elif happened["code"] == "turn":
            self.reserve = [card for card in self.reserve if card not in happened["cards"]]
            for pile, card in zip(self.centre, happened["cards"], strict=True):
                pile += [card] if card else []

    def moves(self) -> list[str]:
        return list(self.plays)

    def imagine(self, chance: Random) -> ImaginedRace:
        first, second = (min(REFILLS, size) for size in self.draws)
        cards = chance.sample(self.unseen, first + second)
        return ImaginedRace((cards[:first], cards[first:]), [chance.random() for _ in range(13)])

    def play_out(self, imagined: ImaginedRace, move: str) -> float:
        """Each seat goes on with any card that fits."""
        neighbours, luck = self.view["neighbours"], imagined.luck
        work, tops = [list(cards) for cards in self.work], [pile[-1] for pile in self.centre]
        seat, played = self.me, [0, 0]

        def fitting(owner: int) -> list[tuple[Card, Card]]:
            return [(c, top) for top in tops for c in work[owner] if c[0] in neighbours[top[0]]]

        (card, top), waiting = self.plays[move], bool(fitting(1 - seat))
        while True:
            tops[tops.index(top)] = card
            work[seat].remove(card)
            work[seat] += imagined.refills[seat][played[seat] : played[seat] + 1]
            played[seat] += 1
            if not work[seat]:
                return float(seat == self.me)
            own, other = fitting(seat), fitting(1 - seat)
            if not own and not other:
                return float(played[self.me] > played[1 - self.me])
            number = 2 * sum(played)
            overtakes = luck[number % 13] < (WAITING_SEAT_GOES_FIRST if waiting else 0.5)
            if other and (overtakes or not own):
                seat, own, other = 1 - seat, other, own
            (card, top), waiting = own[int(luck[(number + 1) % 13] * len(own))], bool(other)

    def dealt_afresh(self, chance: Random) -> StressState:
        """Neither seat is ready, so that the race does not start before the page has loaded."""
        unseen, first = chance.sample(self.unseen, len(self.unseen)), self.draws[0]
        return StressState(
            ace_wraps=self.sight.options["ace_wraps"],
            empty_draw=self.sight.options["empty_draw"],
            work=tuple(tuple(shown["work"]) for shown in self.view["seats"]),
            draw=(tuple(unseen[:first]), tuple(unseen[first:])),
            centre=tuple(map(tuple, self.centre)),
            reserve=tuple(chance.sample(self.reserve, len(self.reserve))),
        )

    @classmethod
    def decisions(
        cls, moments: Sequence[Moment], seat: int, unchosen: Collection[int]
    ) -> list[Decision]:
        made = super().decisions(moments, seat, unchosen)
        return [each for each in made if len(moments[each.step].state.plays(seat)) > 1]

    @staticmethod
    def reached_goal(later: Iterator[Json], seat: int) -> bool | None:
        played = dict.fromkeys(BOTH, 0)
        for happened in later:
            if happened["code"] == "turn":
                return played[seat] > played[1 - seat]
            if happened["code"] in ("leave", "end"):
                return None
            if happened["code"] == "play":
                played[happened["seat"]] += 1
                last = happened["seat"]
        return bool(last == seat)
