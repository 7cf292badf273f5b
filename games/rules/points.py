"""What a place at a table is worth in a tournament."""

from collections.abc import Sequence
from fractions import Fraction


def points(place: int, places: Sequence[int]) -> Fraction:
    """A place's points, from 0 to 100. `places` has every seat's, this one and bots included."""
    below = sum(other > place for other in places)
    level = places.count(place) - 1
    return Fraction(100 * (2 * below + level), 2 * (len(places) - 1))
