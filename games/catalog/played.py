"""A finished match, as a game's review and career figures are given it."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from games.rules.events import Json
from games.rules.options import Options
from games.rules.replay import Moment


@dataclass(frozen=True)
class Played:
    """A finished match with every card open."""

    options: Options
    names: Sequence[str]
    moments: Sequence[Moment]
    """By step."""
    times: Sequence[datetime]
    """By step."""
    missed: frozenset[int]
    """The steps that the server made for a missed turn."""
    table_events: Sequence[tuple[int, Json]]
    """The public events that are not moves, each with the step that it followed."""
    careers: Sequence[Counter[str]]
    """By seat: its member's figures at this game."""
    ordered: frozenset[int] = frozenset()
    """The steps made by a standing order. They are no decisions, and are shown with no mark."""


Review = Callable[[Played, int], dict[str, object]]
"""The context of templates/history/review/GAME.html, for a page's number."""


class Made(NamedTuple):
    seat: int | None
    move: str
    unchosen: bool
    """It was made for a missed turn or by a standing order."""
    at: datetime


Career = Callable[[Iterable[Made]], dict[int, Counter[str]]]
"""Counts one match's figures, by seat. Their names are stored, so they never change."""


def facts(moment: Moment, code: str) -> Json | None:
    """The public facts of the moment's event with this code, if it has one."""
    return next((each["public"] for each in moment.events if each["public"]["code"] == code), None)
