"""openskill's Plackett-Luce ratings, and the points that members see for them."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

FIRST_POINTS = 1500
POINTS_PER_MU = 40
PROVISIONAL_MATCHES = 10
"""A rating is provisional until this many rated matches of the game have been played."""


class Skill(NamedTuple):
    mu: float
    sigma: float

    @property
    def points(self) -> int:
        return FIRST_POINTS + round(POINTS_PER_MU * (self.mu - NEWCOMER.mu))


NEWCOMER = Skill(25.0, 25 / 3)

# Spelled out, so that new defaults in the library cannot change a rebuild.
_MODEL = PlackettLuce(mu=NEWCOMER.mu, sigma=NEWCOMER.sigma, beta=25 / 6, tau=25 / 300)


def skills_after(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """Equal places are ties."""
    teams = [[_MODEL.rating(mu=skill.mu, sigma=skill.sigma)] for skill in skills]
    return [Skill(after.mu, after.sigma) for (after,) in _MODEL.rate(teams, ranks=list(places))]
