"""Line charts for templates/history/chart.html.

Positions are percentages, so that a chart fills any width while its text keeps its size. They
are strings, as a template would write a number with the language's decimal comma.
"""

from collections.abc import Iterable, Sequence
from itertools import count
from math import ceil, floor
from typing import NamedTuple

COLOURS, DASHES = 5, 4


class Dot(NamedTuple):
    x: str
    y: str


class Curve(NamedTuple):
    name: str
    style: str
    path: str
    dots: list[Dot]


class Tick(NamedTuple):
    at: str
    label: str


class Axis(NamedTuple):
    start: float
    end: float
    labels: Sequence[tuple[float, str]]

    def share(self, value: float) -> float:
        return 100 * (value - self.start) / (self.end - self.start or 1)


class Series(NamedTuple):
    name: str
    points: Sequence[tuple[float, float]]
    dots: Sequence[tuple[float, float]] = ()


class Chart(NamedTuple):
    description: str
    lines: list[Curve]
    across: list[Tick]
    up: list[Tick]


def line_chart(description: str, x: Axis, y: Axis, series: Iterable[Series]) -> Chart:
    def height(value: float) -> str:
        return f"{100 - y.share(value):.1f}"

    def dots(points: Sequence[tuple[float, float]]) -> list[Dot]:
        return [Dot(f"{x.share(along):.1f}", height(value)) for along, value in points]

    lines = [
        Curve(
            each.name,
            f"colour-{number % COLOURS} dash-{number % DASHES}",
            " ".join(map(",".join, dots(each.points))),
            dots(each.dots),
        )
        for number, each in enumerate(series)
    ]
    across = [Tick(f"{x.share(value):.1f}", label) for value, label in x.labels]
    return Chart(description, lines, across, [Tick(height(v), label) for v, label in y.labels])


def round_numbers(low: float, high: float, most: int = 4) -> range:
    """Evenly spaced round numbers that enclose `low` to `high` in at most so many steps."""
    for step in (digit * 10**power for power in count() for digit in (1, 2, 5)):
        first, last = floor(low / step), ceil(high / step)
        if last - first <= most:
            break
    return range(first * step, max(last, first + 1) * step + 1, step)


def number_axis(low: float, high: float) -> Axis:
    marks = round_numbers(low, high)
    return Axis(marks[0], marks[-1], [(mark, str(mark)) for mark in marks])
