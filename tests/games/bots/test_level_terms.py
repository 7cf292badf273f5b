from random import Random

import pytest

from games.bots import BOTS
from games.bots.contract import Sight
from games.bots.judging.position import sights
from games.bots.sharp.bluff_memory import BluffMemory
from games.bots.sharp.bus_odds import costs, costs_over_deals
from games.bots.simulation import play, simulate
from games.catalog import CATALOG
from games.rules import GAMES
from games.rules.events import seen
from tests.support.hands import Play


def test_a_head_start_goes_round_the_table_with_its_bot():
    bots = [BOTS["stop-the-bus"]["plain"]] * 3
    options = {"deals": 2, "head_start": [0, 3, 0]}
    assert simulate(GAMES["stop-the-bus"], bots, options, 6, seed=1).wins == [0, 6, 0]


def test_the_sharp_bluffer_knows_how_many_cards_each_seat_was_dealt():
    match = Play("bluffstopp", 3, head_start=[0, 3, 1])
    options = match.game.check_setup(3, match.options)
    history = [seen(happened, (0,)) for happened in match.history]
    assert BluffMemory(Sight.of(match.game, match.state, 0, options, history)).sizes == [6, 3, 5]


@pytest.mark.parametrize("mine", [1, 5, 11])
def test_with_many_tokens_it_is_still_better_that_the_leader_loses_one(mine):
    cost = costs(0, {0: mine, 1: 11, 2: 2})
    assert cost[1] < 0 < cost[2]


def test_in_the_last_deal_it_is_best_that_the_one_seat_just_ahead_loses():
    cost = costs_over_deals(0, {0: 5, 1: 6, 2: 2}, deals_to_come=0)
    assert cost[1] < cost[2] <= cost[0] == 1
    assert costs_over_deals(0, {0: 9, 1: 2, 2: 2}, deals_to_come=0) == {0: 1, 1: 0, 2: 0}


@pytest.mark.parametrize(
    ("key", "given"),
    [
        ("stop-the-bus", {"deals": 2, "head_start": [2, 0]}),
        ("bluffstopp", {"deals": 2, "head_start": [3, 0, 1]}),
        ("stress", {"head_start": [12, 0]}),
    ],
)
def test_a_position_that_is_tried_again_keeps_the_terms(key, given):
    game, seats = GAMES[key], len(given["head_start"])
    options, position = game.check_setup(seats, given), CATALOG[key].teacher.position
    moments = list(play(game, [BOTS[key]["sharp"]] * seats, options, "terms"))
    step = position.decisions(moments, 0, ())[0].step
    (sight,) = sights(game, options, moments, 0, [step])
    again, was = position(sight).dealt_afresh(Random(0)), moments[step].state
    for seat in range(seats):
        assert game.standing(again, seat) == game.standing(was, seat)
    for name in ("deals", "head_start", "starting_tokens"):
        assert getattr(again, name, None) == getattr(was, name, None)
