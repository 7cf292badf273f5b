"""Whether the review's advice helps: a plain bot that follows it, against one that does not."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any

from games.bots.contract import Choice, Policy, Sight
from games.bots.judging.position import Position
from games.bots.judging.verdict import judge
from games.bots.simulation import play
from games.rules.contract import Game
from games.rules.options import Options


@dataclass
class Pupil:
    """Plays as `policy` does, but takes the better move wherever the review would flag its own."""

    policy: Policy
    position: type[Position]
    flagged: int = 0

    def __call__(self, sight: Sight, chance: Random) -> Choice:
        choice = self.policy(sight, chance)
        if len(sight.legal) == 1:
            return choice
        verdict = judge(self.position(sight), choice.move, only_mistakes=True)
        if verdict is None or verdict.kind != "mistake":
            return choice
        self.flagged += 1
        return Choice(verdict.rival)


@dataclass
class Evidence:
    """For each match, without and with advice: 1 if the seat won or shared first place."""

    alone: list[int] = field(default_factory=list)
    advised: list[int] = field(default_factory=list)
    flagged: int = 0

    @property
    def gains(self) -> list[int]:
        return [advised - alone for advised, alone in zip(self.advised, self.alone, strict=True)]


def interval(values: Sequence[int]) -> tuple[float, float, float]:
    """The mean, and its 95% interval."""
    mean, spread = fmean(values), 1.96 * stdev(values) / sqrt(len(values))
    return mean, mean - spread, mean + spread


def gather(
    game: Game[Any], pupil: Pupil, seats: int, options: Options, numbers: range, seed: int
) -> Evidence:
    """Plays each seed twice, with and without the advice. The pupil's seat rotates."""
    evidence = Evidence()
    for number in numbers:
        own = number % seats
        for policy, firsts in ((pupil.policy, evidence.alone), (pupil, evidence.advised)):
            policies = [policy if seat == own else pupil.policy for seat in range(seats)]
            *_, last = play(game, policies, options, f"{seed}:{number}")
            firsts.append(int(last.state.places[own] == 1))
    evidence.flagged = pupil.flagged
    return evidence
