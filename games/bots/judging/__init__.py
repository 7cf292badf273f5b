"""Judges a seat's decisions by what it knew. docs/programmers/reviews.md gives the method."""

from games.bots.judging.bluffstopp import BluffPosition
from games.bots.judging.position import Position
from games.bots.judging.stop_the_bus import BusPosition
from games.bots.judging.stress import StressPosition

POSITIONS: dict[str, type[Position]] = {
    "stop-the-bus": BusPosition,
    "bluffstopp": BluffPosition,
    "stress": StressPosition,
}
