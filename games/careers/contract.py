from collections import Counter
from collections.abc import Callable, Iterable

Made = tuple[int | None, str, bool]
"""A move: its seat, its text, and whether the server made it for a missed turn."""

Career = Callable[[Iterable[Made]], dict[int, Counter[str]]]
"""Counts one match's figures, by seat. Their names are stored, so they never change."""
