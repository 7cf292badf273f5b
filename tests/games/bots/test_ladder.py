"""Each rung plays by the rules, and beats the one below."""

from itertools import pairwise

import pytest

from games.bots import BOTS
from games.bots.ladder import LADDERS, RUNGS, SPEED_OF
from games.bots.simulation import play, simulate
from games.rules import GAMES
from games.rules.notation import parse

EVERY_HOUSE_RULE = {
    "stop-the-bus": {"tokens": 1, "stand_on_last_turn": True, "swap_all": True},
    "bluffstopp": {"must_play": True, "self_challenge": True, "fewest_cards": True},
    "stress": {"ace_wraps": False, "empty_draw": "reshuffle"},
}


@pytest.mark.parametrize("key", LADDERS)
def test_the_rungs_finish_matches_under_every_house_rule(key):
    game = GAMES[key]
    bots = [BOTS[key][name] for name in RUNGS[:4]][-game.seats[-1] :]
    assert sum(simulate(game, bots, EVERY_HOUSE_RULE[key], 10, seed=0).wins) >= 10


@pytest.mark.parametrize("name", RUNGS)
def test_every_rung_bluffs(name):
    bots = [BOTS["bluffstopp"][name]] * 4
    moments = [each for seed in "abc" for each in play(GAMES["bluffstopp"], bots, {}, seed)]
    laid = [cards for each in moments if (cards := parse(each.move or "")[1])]
    assert sum(card != claim for card, claim in laid) > len(laid) / 20


@pytest.mark.strength
@pytest.mark.parametrize("key", LADDERS)
@pytest.mark.parametrize(("lower", "upper"), list(pairwise(RUNGS)))
def test_each_rung_beats_a_table_of_the_one_below(key, lower, upper):
    names = [upper, *[lower] * (min(4, GAMES[key].seats[-1]) - 1)]
    bots, speeds = [BOTS[key][name] for name in names], [SPEED_OF[name] for name in names]
    outcome = simulate(GAMES[key], bots, {}, 400, 2026, speeds)
    assert outcome.interval(0)[0] > 1 / len(names)
