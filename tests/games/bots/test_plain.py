from random import Random

import pytest

from games.bots.pace import SPEEDS, pause
from games.rules.contract import Wait
from tests.support.hands import Play

HANDS = ("2C 3C 4H 5H 6S AS", "2D 3D 7H 9H 9S TS", "4C 5C 4D 5D 7S 8S")


@pytest.mark.parametrize(
    ("hand", "middle", "move"),
    [
        ("2C 9D KH", "4S 6H AS", "swap 2C AS"),
        ("2C 9D KH", "4S 6H 9S", "swap 2C 9S stop"),
        ("9C 9D KH", "4S 6H 2S", "stop"),
        ("9C 9D KH", "4S 6H 9S", "swap KH 9S stop"),
    ],
)
def test_it_makes_the_best_swap_and_stops_the_bus_with_a_pair_or_better(ask, hand, middle, move):
    assert ask("plain", Play.dealt("stop-the-bus", [hand, "3C 3D 3H"], middle), 0).move == move


@pytest.mark.parametrize(
    ("script", "seat", "move"),
    [
        ("0 lay AS as AS; proceed", 0, "lay 2C as 2C"),
        ("0 lay 4H as 4H", 1, "allow"),
        ("0 lay 4H as 4H; proceed", 1, "lay 7H as 7H"),
        ("0 lay 2C as 2C; proceed", 1, "pass"),
        ("0 lay 2C as 4D", 2, "challenge"),
    ],
)
def test_it_lays_its_lowest_true_card_and_challenges_one_that_it_holds(ask, script, seat, move):
    assert ask("plain", Play.dealt("bluffstopp", HANDS).do(script), seat).move == move


@pytest.mark.parametrize("bot", ["plain", "sharp"])
def test_a_last_card_is_always_challenged(ask, bot):
    play = Play.dealt("bluffstopp", HANDS)
    for card in HANDS[0].split()[:-1]:
        play.do(f"0 lay {card} as AS; proceed")
    assert ask(bot, play.do("0 lay AS as AS"), 2).move == "challenge"


@pytest.mark.parametrize("speed", SPEEDS)
def test_a_race_is_played_at_the_chosen_speed(speed):
    pauses = [pause(Wait("race", (0,), 0), speed, Random(seed)) for seed in range(200)]
    assert sum(pauses) / 200 == pytest.approx(SPEEDS[speed], rel=0.05)


def test_a_bot_leaves_time_to_read_a_result_or_a_challenge_and_to_sit_down():
    turn = Wait("turn", (0,), 9)
    assert pause(turn._replace(since=0), "", Random(0)) > 5
    waits = (turn, turn._replace(after_challenge=True), turn._replace(after_result=True))
    usual, challenge, result = (pause(wait, "", Random(0)) for wait in waits)
    assert (challenge - usual, result - usual) == pytest.approx((2.5, 4))
