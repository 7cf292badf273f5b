"""Standings from the places of finished matches. A pure function of its arguments."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from games.rules.points import points

Result = Sequence[tuple[int | None, int]]
"""Each seat's player and place. A bot's player is None."""


@dataclass
class Total:
    player: int
    points: Fraction = Fraction(0)
    played: int = 0
    firsts: int = 0
    place: int = 1


def standings(
    players: Iterable[int], results: Iterable[Result], carried: Iterable[Total] = ()
) -> list[Total]:
    """Best first, with a line for each of `players` and for whoever else has a result.

    `carried` are the totals of earlier results.
    """
    lines = {player: Total(player) for player in players}
    lines |= {line.player: Total(**vars(line)) for line in carried}
    for result in results:
        places = [place for _, place in result]
        for player, place in result:
            if player is not None:
                line = lines.setdefault(player, Total(player))
                line.points += points(place, places)
                line.played += 1
                line.firsts += place == 1
    ranked = sorted(lines.values(), key=_score, reverse=True)
    for number, line in enumerate(ranked):
        level = number and _score(line) == _score(ranked[number - 1])
        line.place = ranked[number - 1].place if level else number + 1
    return ranked


def _score(line: Total) -> tuple[float, int]:
    # Equal fractions give equal floats, which are compared far faster.
    return float(line.points), line.firsts
