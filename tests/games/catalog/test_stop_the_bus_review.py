from itertools import combinations
from statistics import mean

from games.catalog.stop_the_bus.review import review
from games.rules.cards import DECK
from games.rules.hand_ranking import strength
from games.rules.stop_the_bus import best_swap, swapped
from tests.support.results import hands, played_from

MIDDLE = ("KS", "4D", "9C")


def reviewed(held, moves, page=1, **options):
    state = {"hands": hands(*held), "middle": MIDDLE, "turn": 0}
    return review(played_from("stop-the-bus", len(held), moves, state=state, options=options), page)


def test_a_turn_names_the_swap_that_would_have_made_a_better_hand():
    moves = [(0, "swap 2C 4D stop"), (1, "swap 2S 9C")]
    first, second = reviewed(["KH KD 2C", "9H 9D 2S"], moves, tokens=1)["turns"]
    assert (first.step, first.hand.name, first.stops) == (1, "Pair", True)
    assert first.better == (("2C", "KS"), (("KH", "KD", "KS"), "Three of a kind"), False)
    assert (second.hand.name, second.better) == ("Three of a kind", None)


def test_standing_is_advised_only_where_the_table_allows_it():
    held, moves = ["KH KD 2C", "5H 6H 7H"], [(0, "stop"), (1, "swap 7H 4D")]
    assert reviewed(held, moves, tokens=1)["turns"][1].better is None
    standing = reviewed(held, moves, tokens=1, stand_on_last_turn=True)["turns"][1].better
    assert (standing.swap, standing.hand.name) == (None, "Running flush")


def test_swapping_all_is_followed_and_advised():
    moves = [(0, "swap all stop"), (1, "swap 2S 5H")]
    first, second = reviewed(["5H 6H 7H", "9H JD 2S"], moves, tokens=1, swap_all=True)["turns"]
    assert (first.swaps_all, set(first.hand.cards)) == (True, set(MIDDLE))
    assert (second.better.swaps_all, second.better.hand.name) == (True, "Running flush")


def stop_with(own, other="9H 9D 2S"):
    return reviewed([own, other], [(0, "stop"), (1, "swap 2S 9C")], tokens=1)["stop"]


def test_the_chance_at_the_stop_follows_the_stoppers_hand():
    best, middling, worst = map(stop_with, ["AH AD AC", "8H 8D 3C", "2H 3D 5C"])
    assert (best.percent, best.lowest) == (99, False)
    assert (worst.percent, worst.lowest) == (1, True)
    own = ("8H", "8D", "3C")
    possible = combinations([card for card in DECK if card not in own + MIDDLE], 3)
    exact = mean(strength(swapped(h, *best_swap(h, MIDDLE))) < strength(own) for h in possible)
    assert abs(middling.percent - 100 * exact) < 4


def test_the_chance_at_the_stop_does_not_use_cards_that_the_stopper_could_not_see():
    unlucky, lucky = stop_with("8H 8D 3C"), stop_with("8H 8D 3C", other="JH 5D 2S")
    assert unlucky.percent == lucky.percent
    assert (unlucky.lowest, lucky.lowest) == (True, False)


def test_a_better_hand_is_drawn_higher():
    moves = [(0, "swap 2C KS stop"), (1, "swap 9H 4D")]
    rising, falling = reviewed(["KH KD 2C", "9H 9D 2S"], moves, tokens=1)["chart"].lines
    depths = [float(dot.y) for dot in (*rising.dots[::-1], *falling.dots)]
    assert depths == sorted(set(depths))


def test_each_deal_has_a_page_and_a_resignation_ends_one_without_a_showdown():
    held, moves = ["KH KD 2C", "9H 9D 2S"], [(0, "stop"), (1, "swap 2S 9C"), (0, "leave")]
    first, last = reviewed(held, moves), reviewed(held, moves, page=99)
    assert [(shown.name, shown.lowest) for shown in first["showdown"]] == [
        ("Piet", False),
        ("Åsa", True),
    ]
    assert (last["page"].number, last["turns"], last["stop"], last["showdown"]) == (2, [], None, [])
