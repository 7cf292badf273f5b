import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.bots import BOTS
from games.bots.contract import Choice
from games.bots.simulation import Simulation, play, simulate
from games.bots.visits import count_visits, visits_under
from games.catalog import CATALOG
from games.rules import GAMES
from games.rules.standing_orders import offered

FOUR = "plain,plain,plain,plain"


def run(line):
    out = StringIO()
    call_command("simulate", *line.split(), stdout=out)
    return out.getvalue()


def test_json_gives_the_first_places_of_each_listed_bot_and_a_seed_repeats_them():
    line = "stop-the-bus --bots plain,plain,plain --matches 30 --option tokens=1 --json --seed"
    result = json.loads(run(f"{line} 1"))
    assert (set(result), result["matches"], sum(result["wins"])) == ({"matches", "wins"}, 30, 30)
    assert json.loads(run(f"{line} 1")) == result != json.loads(run(f"{line} 2"))


def test_seats_rotate_and_wins_follow_the_bot():
    seats = []

    def quitter(sight, chance):
        seats.append(sight.seat)
        return Choice("leave")

    outcome = simulate(GAMES["stress"], [quitter, BOTS["stress"]["plain"]], {}, 4, seed=0)
    assert (seats, outcome.wins) == ([0, 1, 0, 1], [0, 4])


def test_the_table_for_people_gives_wilson_s_interval():
    assert Simulation(100, [50], 0).interval(0) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert "95% interval" in run("Stress --bots Sharp,plain --matches 2")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("stress --bots plain,clever", 'no bot is called "clever": stress has plain, sharp'),
        ("stress --bots plain", "Stress takes 2 seats, not 1"),
        ("stress --bots plain,plain --matches 0", "--matches must be 1 or more"),
        ("stress --bots plain,plain --option ace_wraps", "takes NAME=VALUE"),
        ("stress --bots plain,plain --option ace_wraps=maybe", "must be true or false"),
        ("stress --bots plain,plain --visits", "played live only"),
        ("snap --bots plain,plain", "invalid choice"),
    ],
)
def test_a_bad_command_names_its_cause(line, cause):
    with pytest.raises(CommandError, match=cause):
        run(line)


def test_the_default_order_and_the_queued_card_each_save_visits():
    visits = json.loads(run(f"bluffstopp --bots {FOUR} --matches 10 --visits --json"))["visits"]
    assert visits["default"] < visits["every_card"] < visits["every_card_unqueued"]
    assert visits["default"] < visits["default_unqueued"]


def test_the_offered_orders_save_most_of_the_empty_visits_and_the_last_swaps():
    bluff = json.loads(run(f"bluffstopp --bots {FOUR} --matches 10 --visits --json"))
    assert bluff["empty"]["offered"] < bluff["empty"]["default"] / 2
    bus = json.loads(run(f"stop-the-bus --bots {FOUR} --matches 10 --visits --json"))["visits"]
    assert bus["offered"] < 0.6 * bus["default"]


def test_the_estimate_of_visits_is_close_to_simulation():
    game = GAMES["bluffstopp"]
    bots = [BOTS[game.key]["sharp"]] * 4
    counts = [visits_under(offered(game), game, bots, {}, str(seed)).total for seed in range(20)]
    assert CATALOG[game.key].expected_visits(4, {}) == pytest.approx(sum(counts) / 20, rel=0.25)


def test_without_holds_a_visit_is_a_run_of_turns_by_one_seat():
    game, bots = GAMES["stop-the-bus"], [BOTS["stop-the-bus"]["plain"]] * 2
    movers = [moment.seat for moment in play(game, bots, {}, "0")]
    changes = sum(seat != movers[n] for n, seat in enumerate(movers[1:]))
    assert count_visits(game, bots, {}, "0", ask_always=False) == changes


@pytest.mark.parametrize(
    ("key", "seats", "options"),
    [
        ("stop-the-bus", 4, {}),
        ("stop-the-bus", 4, {"tokens": 1}),
        ("stop-the-bus", 8, {"tokens": 2}),
        ("bluffstopp", 4, {}),
        ("bluffstopp", 3, {"first_to": 2}),
        ("stress", 2, {}),
    ],
)
def test_the_estimate_of_a_match_s_turns_is_close_to_simulation(key, seats, options):
    bots = [BOTS[key]["plain"]] * seats
    moves = [m.move for seed in range(15) for m in play(GAMES[key], bots, options, str(seed))]
    turns = sum(move not in (None, "allow", "challenge", "ready", "turn") for move in moves)
    assert CATALOG[key].expected_turns(seats, options) == pytest.approx(turns / 15, rel=0.2)
