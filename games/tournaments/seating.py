"""Splits a round's players over tables. A pure function of its arguments.

In order of priority: members with a block sit apart, bots and short tables are shared out evenly,
and repeat opponents are as few as possible. A round of a known perfect schedule is used where
one fits. Otherwise players are swapped between tables for a fixed amount of work.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, permutations
from math import ceil
from random import Random

Table = list[int | None]
"""Players by their ids. None is a bot."""
Pair = tuple[int, int]

BLOCK, BOT, SHORT = 10**12, 10**8, 10**4
TABLE_COUNTS_TRIED = 3
RESTARTS = 4
# The swaps looked at in each restart.
WORK = 150_000
MOST_STEPS = 1500
UPHILL_CHANCE = 0.2
# For each power of two, an irreducible polynomial for the finite field of that order.
POLYNOMIALS = {4: 0b111, 8: 0b1011, 16: 0b10011, 32: 0b100101}


def seat_round(
    players: Collection[int],
    size: int,
    allowed: range,
    earlier: Sequence[Sequence[Table]] = (),
    apart: Collection[Pair] = (),
    seed: str = "",
) -> list[Table]:
    """Seats every player once, at tables as near `size` as `allowed` permits.

    `earlier` holds the tables of each earlier round. `seed` must be the same in every round.
    """
    # The order depends on neither the round nor the rest of the field, so that a schedule holds.
    order = sorted(players, key=lambda player: Random(f"{seed}:{player}").random())
    chance = Random(f"{seed}/{len(earlier)}")
    alone: list[int] = []
    while (tables := _seat(order, size, allowed, earlier, apart, chance)) is None:
        # Somebody has too many blocks for any table, and plays against bots.
        blocks = Counter(p for pair in apart if set(pair) <= set(order) for p in pair)
        alone.append(max(order, key=blocks.__getitem__))
        order.remove(alone[-1])
    smallest = min(map(len, tables))
    tables += [_filled([player], smallest) for player in alone]
    for table in tables:
        chance.shuffle(table)
    return tables


def _seat(
    order: list[int],
    size: int,
    allowed: range,
    earlier: Sequence[Sequence[Table]],
    apart: Collection[Pair],
    chance: Random,
) -> list[Table] | None:
    for count in _table_counts(len(order), size, allowed)[:TABLE_COUNTS_TRIED]:
        search = _Search(order, _sizes(len(order), count), allowed[0], earlier, apart)
        cost, tables = search.best(chance)
        if cost < BLOCK:
            return [_filled([order[index] for index in table], allowed[0]) for table in tables]
    return None


def _table_counts(players: int, size: int, allowed: range) -> list[int]:
    """The possible numbers of tables, best first: fewest bots, then nearest to `size`."""
    return sorted(
        range(ceil(players / allowed[-1]), players + 1),
        key=lambda count: (max(0, count * allowed[0] - players), abs(players / count - size)),
    )


def _sizes(players: int, count: int) -> list[int]:
    return [players // count + (table < players % count) for table in range(count)]


def _filled(players: list[int], least: int) -> Table:
    return [*players, *[None] * (least - len(players))]


class _Search:
    """A search for the seating of lowest cost. Players are numbered from 0 here."""

    def __init__(
        self,
        order: list[int],
        sizes: list[int],
        least: int,
        earlier: Sequence[Sequence[Table]],
        apart: Collection[Pair],
    ) -> None:
        self.sizes, self.count = sizes, len(order)
        index = {player: number for number, player in enumerate(order)}
        self.together = [[0] * self.count for _ in order]
        """What it costs for two players to share a table."""
        bots, short = [0] * self.count, [0] * self.count
        for tables in earlier:
            largest = max(map(len, tables), default=0)
            for table in tables:
                present = [index[player] for player in table if player in index]
                for one, other in permutations(present, 2):
                    self.together[one][other] += 1
                for one in present:
                    bots[one] += BOT * (None in table)
                    short[one] += SHORT * (len(table) < largest)
        for first, second in apart:
            if first in index and second in index:
                one, other = index[first], index[second]
                self.together[one][other] = self.together[other][one] = BLOCK
        free = [0] * self.count
        self.seat = [bots if n < least else short if n < sizes[0] else free for n in sizes]
        """What it costs for each player to sit at each table."""
        self.floor = sum(
            sum(
                sorted(kind)[: sum(n for n, at in zip(sizes, self.seat, strict=True) if at is kind)]
            )
            for kind in (bots, short)
        )
        """A lower bound on the cost of a seating."""

    def best(self, chance: Random) -> tuple[int, list[list[int]]]:
        found: list[tuple[int, list[list[int]]]] = []
        for tables in _scheduled_rounds(self.count, self.sizes):
            found.append((self.cost(tables), tables))
            if found[-1][0] <= self.floor:
                return found[-1]
        for _ in range(RESTARTS):
            found.append(self.improve(chance))
            if found[-1][0] <= self.floor:
                break
        return min(found)

    def cost(self, tables: list[list[int]]) -> int:
        pairs = sum(self.together[a][b] for table in tables for a, b in combinations(table, 2))
        return pairs + sum(self.seat[at][p] for at, table in enumerate(tables) for p in table)

    def improve(self, chance: Random) -> tuple[int, list[list[int]]]:
        """The best seating found by a local search that swaps players, from a random start."""
        players, together = range(self.count), self.together
        where = [table for table, size in enumerate(self.sizes) for _ in range(size)]
        chance.shuffle(where)
        # What each player would cost at each table, beside those who sit there now.
        at = [list(costs) for costs in self.seat]
        for player, table in enumerate(where):
            at[table] = [a + b for a, b in zip(at[table], together[player], strict=True)]
        cost = self.cost(self._tables(where))
        best = cost, list(where)
        for _ in range(min(MOST_STEPS, WORK // self.count) if len(at) > 1 else 0):
            if cost <= self.floor:
                break
            one = chance.choice([p for p in players if at[where[p]][p]])
            home, own = where[one], together[one]
            change, _, other = min(
                (
                    at[table][one] + at[home][p] - at[table][p] - at[home][one] - 2 * own[p],
                    chance.random(),
                    p,
                )
                for p, table in enumerate(where)
                if table != home
            )
            if change > 0 and (change > SHORT / 2 or chance.random() > UPHILL_CHANCE):
                continue
            away, theirs = where[other], together[other]
            at[home] = [a - b + c for a, b, c in zip(at[home], own, theirs, strict=True)]
            at[away] = [a + b - c for a, b, c in zip(at[away], own, theirs, strict=True)]
            where[one], where[other] = away, home
            cost += change
            if cost < best[0]:
                best = cost, list(where)
        return best[0], self._tables(best[1])

    def _tables(self, where: list[int]) -> list[list[int]]:
        tables: list[list[int]] = [[] for _ in self.sizes]
        for player, table in enumerate(where):
            tables[table].append(player)
        return tables


def _scheduled_rounds(players: int, sizes: list[int]) -> Iterator[list[list[int]]]:
    """The rounds of a schedule in which few pairs, or none, meet twice."""
    size, count = sizes[0], len(sizes)
    if size == 2 and 2 * count - players <= 1:
        # A round robin: the last place stays put, and is empty if the field is odd.
        last = 2 * count - 1
        for turn in range(last):
            pairs = [[(turn + step) % last, (turn - step) % last] for step in range(1, count)]
            yield [*pairs, [turn, last] if last < players else [turn]]
    elif size == sizes[-1]:
        # The players stand in a grid, and each round's tables are the lines of one slope.
        for slope in range(count):
            yield [
                [column * count + _row(start, slope, column, count) for column in range(size)]
                for start in range(count)
            ]
        yield [list(range(first, first + size)) for first in range(0, players, size)]


def _row(start: int, slope: int, column: int, rows: int) -> int:
    if rows not in POLYNOMIALS:
        return (start + slope * column) % rows
    for bit in range(column.bit_length()):
        start ^= slope * (column >> bit & 1)
        slope = 2 * slope ^ POLYNOMIALS[rows] * (2 * slope >= rows)
    return start
