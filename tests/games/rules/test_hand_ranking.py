from collections import Counter
from itertools import combinations, pairwise, permutations

import pytest

from games.rules.cards import DECK
from games.rules.hand_ranking import KINDS, kind_of, strength
from tests.support.hands import cards


def test_all_22100_hands_fall_into_the_known_kinds_and_741_strengths():
    strengths = [strength(hand) for hand in combinations(DECK, 3)]
    assert Counter(KINDS[kind] for kind, *_ in strengths) == {
        "three_of_a_kind": 52,
        "running_flush": 44,
        "run": 660,
        "flush": 1100,
        "pair": 3744,
        "high_card": 16500,
    }
    assert len(set(strengths)) == 741


def test_hands_rank_by_kind_and_then_within_it():
    best_first = (
        "AC AD AH, 4C 4D 4H, 3C 3D 3H, 2C 2D 2H, "
        "QS KS AS, JS QS KS, 2S 3S 4S, QS KS AH, 3S 4S 5H, 2S 3S 4H, "
        "AS KS JS, AS KS 2S, AS QS JS, AS 3S 2S, KS QS TS, 5S 3S 2S, "
        "AS AH KS, AS AH 2S, KS KH AS, 3S 3H 2S, 2S 2H AS, 2S 2H 3S, "
        "AS KH JS, AS KH 2S, AS QH JS, AS 3H 2S, KS QH TS, 5S 3H 2S"
    )
    for better, worse in pairwise(best_first.split(",")):
        assert strength(cards(better)) > strength(cards(worse)), (better, worse)


@pytest.mark.parametrize(
    ("hand", "kind"),
    [("AC 2D 3H", "high_card"), ("KC AD 2H", "high_card"), ("AC 2C 3C", "flush")],
)
def test_the_ace_is_only_high(hand, kind):
    assert kind_of(cards(hand)) == kind


def test_neither_suits_nor_order_break_a_tie():
    hands = [*permutations(cards("KS 9S 4S")), *permutations(cards("KC 9C 4C"))]
    assert len({strength(hand) for hand in hands}) == 1
