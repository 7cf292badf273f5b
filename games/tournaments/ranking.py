"""A tournament's places and its finalists. Pure functions of their arguments."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import permutations
from random import Random

from games.results.standings import Result, Total, standings


def ranked(
    players: Iterable[int],
    earlier: Iterable[Result],
    final: Iterable[Result] = (),
    finalists: Collection[int] = (),
    removed: Collection[int] = (),
    carried: Iterable[Total] = (),
) -> list[Total]:
    """The standings, with the finalists first and the removed players last.

    Finalists go by their points in the final, which can be compared across tables where a block
    has split it. One who has no result in it comes after those who have.
    """
    lines = {line.player: line for line in standings([*players, *finalists], earlier, carried)}
    in_final = {line.player: line for line in standings((), final)}

    def rank(line: Total) -> tuple[bool, bool, float, int]:
        result = in_final.get(line.player)
        points = float(result.points) if result else -1
        return line.player in removed, line.player not in finalists, -points, line.place

    order = sorted(lines.values(), key=rank)
    ranks = [rank(line) for line in order]
    for number, line in enumerate(order):
        level = number and ranks[number] == ranks[number - 1]
        line.place = order[number - 1].place if level else number + 1
        if result := in_final.get(line.player):
            line.points += result.points
            line.played += result.played
            line.firsts += result.firsts
    return order


def leaders(
    places: Mapping[int, int], results: Sequence[Result], seats: int, most: int, seed: str
) -> set[int]:
    """The best `seats` players, and whoever is level with the last of them, up to `most`.

    If those who are level do not all fit, their matches against each other decide, and then a
    lot. It is drawn from `seed`, so that a player who is told of a seat keeps it.
    """
    if len(places) <= seats:
        return set(places)
    last = sorted(places.values())[seats - 1]
    level = {player for player, place in places.items() if place == last}
    lead: Counter[int] = Counter()
    for result in results:
        met = [(player, place) for player, place in result if player in level]
        for (player, own), (_, other) in permutations(met, 2):
            lead[player or 0] += (own < other) - (own > other)
    order = sorted(
        (player for player, place in places.items() if place <= last),
        key=lambda player: (places[player], -lead[player], Random(f"{seed}!{player}").random()),
    )
    return set(order[:most])
