"""Matches between bots of five strengths, of which only the places are kept."""

import json
from random import Random

from games.bots import BOTS
from games.bots.contract import Choice
from games.bots.simulation import play
from games.rules import GAMES

# The share of its moves made at random, the share made by the sharp bot, and its speed in a race.
# The plain bot makes the rest.
STRENGTHS = [
    (0.2, 0, "easy"),
    (0.05, 0, "steady"),
    (0, 0, "steady"),
    (0, 0.5, "steady"),
    (0, 1, "quick"),
]
# The number of matches, and the sizes that their tables are drawn from.
PLAN = {
    "stop-the-bus": (500, [2, 2, 3, 3, 4, 4, 5, 6, 8]),
    "bluffstopp": (800, [3, 4, 5, 6]),
    "stress": (1000, [2]),
}


def blend(game, careless, sharp):
    def choose(sight, chance):
        draw = chance.random()
        if draw < careless:
            return Choice(chance.choice(sight.legal))
        return BOTS[game]["sharp" if draw < careless + sharp else "plain"](sight, chance)

    return choose


def play_one(game, sizes, seed):
    chance = Random(seed)
    strengths = chance.choices(range(len(STRENGTHS)), k=chance.choice(sizes))
    policies = [blend(game, *STRENGTHS[strength][:2]) for strength in strengths]
    speeds = [STRENGTHS[strength][2] for strength in strengths]
    *_, last = play(GAMES[game], policies, {}, seed, speeds)
    return strengths, list(last.state.places)


def mixed_matches(cache=None):
    """By game, each match's strengths and places. `cache` is a file to keep them in."""
    if cache and cache.exists():
        return json.loads(cache.read_text())
    matches = {
        game: [play_one(game, sizes, f"{game}:{number}") for number in range(count)]
        for game, (count, sizes) in PLAN.items()
    }
    if cache:
        cache.write_text(json.dumps(matches))
    return matches
