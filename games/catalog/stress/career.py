"""A member's personal bests: the quickest time to go out, and the longest run of cards."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import groupby
from math import ceil

from games.catalog.played import Made


def count(moves: Iterable[Made]) -> dict[int, Counter[str]]:
    """Tallies can only add, so a result is counted under a name such as `out_in:48`."""
    figures = defaultdict[int, Counter[str]](Counter)
    race = [made for made in moves if made.move != "ready"]
    longest = Counter[int]()
    for seat, run in groupby(race, _player):
        if seat is not None:
            longest[seat] = max(longest[seat], len(list(run)))
    for seat, cards in longest.items():
        figures[seat][f"run:{cards}"] = 1
    if race and race[-1].seat is not None and race[-1].move != "leave":
        seconds = (race[-1].at - race[0].at).total_seconds()
        figures[race[-1].seat][f"out_in:{max(1, ceil(seconds))}"] = 1
    return dict(figures)


def _player(made: Made) -> int | None:
    return made.seat if made.move.startswith("play") and not made.unchosen else None
