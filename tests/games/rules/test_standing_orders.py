from itertools import combinations, product

import pytest

from games.rules.contract import Wait
from games.rules.standing_orders import asked
from tests.support.hands import Play

EVERYBODY = (0, 1, 2, 3)
HOLD = Wait("hold", (1, 2, 3), 1, next_seat=1)


def subsets(seats):
    return [chosen for size in range(len(seats) + 1) for chosen in combinations(seats, size)]


def test_by_default_only_the_next_seat_is_asked():
    assert asked(HOLD, EVERYBODY, ()) == [1]


def test_a_seat_may_ask_about_every_card():
    assert asked(HOLD, EVERYBODY, [3]) == [1, 3]


@pytest.mark.parametrize(
    ("held", "claim", "seats"), [(4, "KH", [1]), (4, "AH", [1, 2]), (3, "KH", [1, 2])]
)
def test_everybody_is_asked_about_an_ace_or_a_player_down_to_two_cards(held, claim, seats):
    play = Play("bluffstopp", 3)
    hand = play.state.hands[0][:held]
    play.set(turn=0, hands=(hand, *play.state.hands[1:])).move(0, f"lay {hand[0]} as {claim}")
    assert asked(play.wait, EVERYBODY, ()) == seats


def test_when_a_bot_is_next_the_nearest_human_is_asked():
    assert asked(HOLD, [0, 2, 3], ()) == [2]
    assert asked(HOLD, [0, 2, 3], (), away=[2]) == [3]


def test_an_away_seat_allows_at_once_unless_it_is_the_only_one_asked():
    assert asked(HOLD, EVERYBODY, [3], away=[1]) == [3]
    assert asked(HOLD, EVERYBODY, (), away=[1]) == [1]


def test_a_quiet_seat_is_asked_when_next_on_a_last_card_or_as_the_only_one():
    def quiet(**facts):
        return asked(HOLD._replace(high_stakes=True, **facts), EVERYBODY, (), quiet=EVERYBODY)

    assert quiet(next_seat=2) == [2]
    assert quiet(next_seat=None) == [1]
    assert quiet(next_seat=None, last_card=True) == [1, 2, 3]


def test_no_order_makes_a_bluff_free():
    groups = subsets(HOLD.seats)
    for next_seat, high_stakes in product((None, 1, 2, 3), (False, True)):
        hold = HOLD._replace(next_seat=next_seat, high_stakes=high_stakes)
        for opponents, ask_always, away, quiet in product(groups, repeat=4):
            seats = asked(hold, (0, *opponents), ask_always, away, quiet)
            assert set(seats) <= set(opponents)
            assert bool(seats) == bool(opponents)
