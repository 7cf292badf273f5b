"""openskill's Bradley-Terry ratings, and the points that members see for them.

`python -m tests.bench.ratings` compares these settings with others.
"""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import BradleyTerryFull

SCALE = 2
"""The rating model's version. Raise it with any change, so that the upgrade rebuilds ratings."""
FIRST_POINTS = 1500
POINTS_PER_MU = 15
"""At this scale, 400 points between settled ratings mean odds of about ten to one, as in chess."""
PROVISIONAL_MATCHES = 10
"""A rating is provisional until this many rated matches of the game have been played."""
LUCK = 8.0
"""openskill's beta: the standard deviation of a performance around a player's skill."""
DRIFT = 1.0
"""openskill's tau: how far a player's skill may change between two matches."""


class Skill(NamedTuple):
    mu: float
    sigma: float

    @property
    def points(self) -> int:
        return FIRST_POINTS + round(POINTS_PER_MU * (self.mu - NEWCOMER.mu))


NEWCOMER = Skill(25.0, 25 / 3)


def skills_after(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """Rates a table of n as 2/n of a duel with each opponent. Equal places are ties.

    That is less than two duels in all, because the pairs share their cards and so are correlated.
    """
    return after_duels(skills, places, 2 / len(skills), LUCK, DRIFT)


def after_duels(
    skills: Sequence[Skill], places: Sequence[int], weight: float, luck: float, drift: float
) -> list[Skill]:
    """Every pair of seats is a duel, which counts for `weight` of a whole one."""
    # Spelled out, so that new defaults in the library cannot change a rebuild.
    model = BradleyTerryFull(beta=luck, tau=drift, gamma=lambda *_: weight, kappa=0.0001)
    teams = [[model.rating(mu=skill.mu, sigma=skill.sigma)] for skill in skills]
    return [
        Skill(before.mu + weight * (after.mu - before.mu), after.sigma)
        for before, (after,) in zip(skills, model.rate(teams, ranks=list(places)), strict=True)
    ]
