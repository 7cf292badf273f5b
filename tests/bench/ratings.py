"""How well rating models predict matches between bots. See docs/programmers/ratings.md."""

import argparse
from functools import partial
from itertools import combinations
from math import exp, log, sqrt
from pathlib import Path
from random import Random
from statistics import mean

from openskill.models import PlackettLuce

import tests.support.with_django  # noqa: F401
from games.models import rating_scale as scale
from tests.bench.mixed_matches import STRENGTHS, mixed_matches

CLUBS = 3
MEMBERS = 40
# Before so many of the matches, two members of neighbouring strengths change places.
CHANGE = 0.05
WEIGHTS = {
    "2/n": lambda seats: 2 / seats,
    "1/(n-1)": lambda seats: 1 / (seats - 1),
    "1": lambda seats: 1,
}


def club_history(matches, seed):
    """The matches in a random order, with each seat given to a member of its strength."""
    chance = Random(seed)
    groups = [list(range(first, MEMBERS, len(STRENGTHS))) for first in range(len(STRENGTHS))]
    for strengths, places in chance.sample(matches, len(matches)):
        for group in groups:
            chance.shuffle(group)
        if chance.random() < CHANGE:
            low = chance.randrange(len(groups) - 1)
            groups[low][-1], groups[low + 1][-1] = groups[low + 1][-1], groups[low][-1]
        free = [iter(group) for group in groups]
        yield [next(free[strength]) for strength in strengths], places


def surprise(history, rate, luck, newcomer):
    """The mean log loss of predicting, before each match, which of each pair ends ahead."""
    skills, losses = [newcomer] * MEMBERS, []
    for members, places in history:
        seated = [skills[member] for member in members]
        pairs = combinations(sorted(zip(places, seated, strict=True)), 2)
        if lost := [pair_loss(a, b, luck) for (high, a), (low, b) in pairs if high != low]:
            losses.append(mean(lost))
        for member, skill in zip(members, rate(seated, places), strict=True):
            skills[member] = skill
    return mean(losses)


def pair_loss(ahead, behind, luck):
    spread = sqrt(ahead.sigma**2 + behind.sigma**2 + 2 * luck**2)
    return log(1 + exp((behind.mu - ahead.mu) / spread))


def as_it_comes(model, skills, places):
    teams = [[model.rating(skill.mu, skill.sigma)] for skill in skills]
    return [scale.Skill(after.mu, after.sigma) for (after,) in model.rate(teams, list(places))]


def candidates():
    """Each one's name, function and luck. The club's own comes first, then one change at a time."""

    def duels(weight="2/n", luck=scale.LUCK, drift=scale.DRIFT):
        def rate(skills, places):
            return scale.after_duels(skills, places, WEIGHTS[weight](len(skills)), luck, drift)

        return rate, luck

    yield "the club's", scale.skills_after, scale.LUCK
    for luck in (4, 6, 12, 16):
        yield f"beta {luck}", *duels(luck=luck)
    for drift in (0.1, 0.5, 2):
        yield f"tau {drift}", *duels(drift=drift)
    for weight in ("1/(n-1)", "1"):
        yield f"weight {weight}", *duels(weight)
    yield "Plackett-Luce, defaults", partial(as_it_comes, PlackettLuce()), PlackettLuce().beta
    tuned = PlackettLuce(beta=scale.LUCK, tau=scale.DRIFT)
    yield "Plackett-Luce, the club's settings", partial(as_it_comes, tuned), scale.LUCK


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench.ratings", description=__doc__)
    parser.add_argument("--cache", type=Path, metavar="FILE", help="keeps the matches' places")
    matches = mixed_matches(parser.parse_args().cache)
    histories = {
        game: [list(club_history(played, seed)) for seed in range(CLUBS)]
        for game, played in matches.items()
    }
    print("| Model |", " | ".join(histories), "| Mean |")
    for name, rate, luck in candidates():
        losses = [
            mean(surprise(history, rate, luck, scale.NEWCOMER) for history in clubs)
            for clubs in histories.values()
        ]
        print(f"| {name} |", *(f"{loss:.4f} |" for loss in [*losses, mean(losses)]), flush=True)


if __name__ == "__main__":
    main()
