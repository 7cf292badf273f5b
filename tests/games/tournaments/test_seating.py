from collections import Counter
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from games.results.standings import standings
from games.rules.points import points
from games.tournaments.seating import seat_round

BUS, BLUFF, STRESS = range(2, 17), range(3, 7), range(2, 3)


def schedule(players, size, allowed, rounds, apart=(), seed="s"):
    made = []
    for _ in range(rounds):
        made.append(seat_round(range(1, players + 1), size, allowed, made, apart, seed))
        sitting = sorted(player for table in made[-1] for player in table if player)
        assert sitting == list(range(1, players + 1))
        sizes = [len(table) for table in made[-1]]
        assert max(sizes) - min(sizes) <= 1
        assert set(sizes) <= set(allowed)
    return made


def meetings(made):
    tables = (sorted(filter(None, table)) for tables in made for table in tables)
    return Counter(pair for table in tables for pair in combinations(table, 2))


@pytest.mark.parametrize("seed", "abc")
@pytest.mark.parametrize(
    ("players", "size", "allowed", "rounds"),
    [
        (9, 3, BLUFF, 4),
        (16, 4, BUS, 5),
        (25, 5, BLUFF, 6),
        (32, 4, BUS, 8),
        (12, 3, BUS, 4),
        (200, 4, BUS, 6),
        (199, 4, BUS, 4),
        *((players, 2, STRESS, players - 1) for players in (2, 4, 6, 10, 20)),
    ],
)
def test_no_pair_meets_twice(players, size, allowed, rounds, seed):
    assert max(meetings(schedule(players, size, allowed, rounds, seed=seed)).values()) == 1


@pytest.mark.parametrize(
    ("players", "size", "allowed", "sizes"),
    [
        (12, 4, BUS, [4, 4, 4]),
        (10, 4, BLUFF, [4, 3, 3]),
        (5, 3, BLUFF, [5]),
        (7, 6, BLUFF, [4, 3]),
        (2, 4, BLUFF, [3]),
        (3, 2, BUS, [3]),
    ],
)
def test_tables_are_as_near_the_size_as_the_game_allows(players, size, allowed, sizes):
    assert [len(table) for table in schedule(players, size, allowed, 1)[0]] == sizes


@pytest.mark.parametrize(("players", "apart"), [(3, []), (7, []), (9, [(1, 2), (3, 4)])])
def test_everybody_meets_the_bot_once_before_anybody_twice(players, apart):
    made = schedule(players, 2, STRESS, 2 * players, apart)
    with_bot = [max(filter(None, t)) for tables in made for t in tables if None in t]
    assert sorted(with_bot[:players]) == sorted(with_bot[players:]) == [*range(1, players + 1)]


@pytest.mark.parametrize("players", [7, 10, 11, 13, 23])
def test_short_tables_go_round_evenly(players):
    short = Counter(dict.fromkeys(range(1, players + 1), 0))
    for tables in schedule(players, 4, BUS, 6):
        short.update(p for table in tables if len(table) < len(tables[0]) for p in table)
        assert max(short.values()) - min(short.values()) <= 1


@pytest.mark.parametrize(
    ("players", "size", "allowed", "apart"),
    [
        (2, 2, STRESS, [(1, 2)]),
        (4, 4, BLUFF, [(1, 2)]),
        (4, 4, BUS, [(2, 1)]),
        (9, 3, BLUFF, [(1, 2), (1, 3), (4, 5)]),
        (12, 4, BUS, [(1, other) for other in range(2, 13)]),
        (5, 3, BLUFF, list(combinations(range(1, 6), 2))),
        (40, 4, BUS, Random(1).sample(list(combinations(range(1, 41), 2)), 60)),
    ],
)
def test_members_parted_by_a_block_never_share_a_table(players, size, allowed, apart):
    met = meetings(schedule(players, size, allowed, 3, apart))
    assert not [pair for pair in apart if met[tuple(sorted(pair))]]


def test_a_changed_field_still_meets_new_opponents_and_is_seated_the_same_twice():
    earlier = schedule(15, 4, BUS, 2)
    field = [*range(3, 22)]
    tables = seat_round(field, 4, BUS, earlier, seed="s")
    assert not meetings([tables]).keys() & meetings(earlier).keys()
    assert seat_round(field[::-1], 4, BUS, earlier, seed="s") == tables


def test_points_and_standings():
    assert [points(place, [1, 2, 2, 4]) for place in (1, 2, 4)] == [100, 50, 0]
    assert points(2, [1, 2, 3, 4]) == Fraction(200, 3)
    results = [[(1, 1), (2, 2), (None, 3)], [(1, 3), (2, 2), (3, 1)]]
    lines = standings([4], results)
    assert [(each.player, each.place, each.points, each.played, each.firsts) for each in lines] == [
        (1, 1, 100, 2, 1),
        (3, 1, 100, 1, 1),
        (2, 3, 100, 2, 0),
        (4, 4, 0, 0, 0),
    ]
