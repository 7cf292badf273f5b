from itertools import accumulate, combinations, product
from random import Random

import pytest

from games.models.rating_scale import NEWCOMER, SCALE, Skill, skills_after


def changes(skills, places):
    return [a.points - b.points for b, a in zip(skills, skills_after(skills, places), strict=True)]


def tie_patterns(seats):
    """Each seat either shares the place of the one before it, or takes its own."""
    for apart in product((False, True), repeat=seats - 1):
        yield list(accumulate((seat * own for seat, own in enumerate(apart, 2)), max, initial=1))


def settled(seats):
    """As sure as a rating gets at tables of this size."""
    skill = NEWCOMER
    for _ in range(100):
        skill = skills_after([skill] * seats, [1] * seats)[0]
    return skill


def test_the_scale_is_the_one_that_stored_ratings_were_made_with():
    assert SCALE == 2
    assert changes([NEWCOMER] * 2, [1, 2]) == [32, -32]
    assert changes([NEWCOMER] * 2, [1, 1]) == [0, 0]
    assert changes([NEWCOMER] * 4, [2, 1, 2, 2]) == [-16, 48, -16, -16]
    assert changes([NEWCOMER] * 6, [1, 2, 2, 2, 5, 6]) == [54, 11, 11, 11, -32, -54]
    assert changes([NEWCOMER] * 6, [1, 1, 3, 4, 4, 4]) == [43, 43, 11, -32, -32, -32]
    assert skills_after([NEWCOMER] * 2, [1, 2])[0].sigma == pytest.approx(8.11, abs=0.01)


@pytest.mark.parametrize("seats", range(2, 17))
def test_among_equals_a_better_place_gains_more_and_level_places_the_same(seats):
    chance = Random(seats)
    patterns = list(tie_patterns(seats))
    if seats > 9:
        # A seat's change follows from how many are ahead and behind, so it is enough to have
        # every two neighbouring groups, of every size and in every position.
        cuts = combinations(range(seats + 1), 3)
        patterns = [
            [1] * a + [a + 1] * (b - a) + [b + 1] * (c - b) + [c + 1] * (seats - c)
            for a, b, c in cuts
        ]
    for skill, places in product([NEWCOMER, settled(seats)], patterns):
        places = chance.sample(places, seats)
        gains = sorted(set(zip(places, changes([skill] * seats, places), strict=True)))
        assert len(gains) == len(set(places))
        assert [gain for _, gain in gains] == sorted({gain for _, gain in gains}, reverse=True)


@pytest.mark.parametrize("seats", range(3, 17))
def test_no_table_moves_a_rating_more_than_twice_what_a_duel_does(seats):
    chance = Random(seats)
    mixed = [Skill(chance.uniform(0, 50), chance.uniform(3, 9)) for _ in range(seats)]
    for skills in ([NEWCOMER] * seats, [settled(seats)] * seats, mixed):
        me, *others = skills
        for table, duel in (
            ([1] + [2] * len(others), [1, 2]),
            ([seats] + [1] * len(others), [2, 1]),
        ):
            most = max(abs(skills_after([me, other], duel)[0].mu - me.mu) for other in others)
            assert most / 100 < abs(skills_after(skills, table)[0].mu - me.mu) <= 2 * most


def test_a_tie_brings_unequal_ratings_closer():
    weaker, stronger = changes([Skill(15, 5), Skill(35, 5)], [1, 1])
    assert weaker == -stronger > 0
