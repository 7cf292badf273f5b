"""The input to a game's review and career figures."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext

from games.rules.events import Json
from games.rules.options import Options
from games.rules.replay import Moment


@dataclass(frozen=True)
class PlayedMatch:
    """A finished match, hidden cards included."""

    options: Options
    names: Sequence[str]
    moments: Sequence[Moment]
    """The moments, indexed by step."""
    times: Sequence[datetime]
    """The time of each step."""
    missed: frozenset[int]
    """The steps that the server made for a missed turn."""
    table_events: Sequence[tuple[int, Json]]
    """The public events that are not moves, each with the step that it followed."""
    careers: Sequence[Counter[str]]
    """The career figures at this game of each seat's member."""
    ordered: frozenset[int] = frozenset()
    """The steps made by a standing order. They are not judged, and are shown with no mark."""
    stand_in: frozenset[int] = frozenset()
    """The steps that the stand-in made."""

    def mover(self, step: int, seat: int) -> str:
        """The name of whoever made the seat's move at this step."""
        if step in self.stand_in:
            return gettext("%(name)s (stand-in)") % {"name": self.names[seat]}
        return self.names[seat]


Review = Callable[[PlayedMatch, int], dict[str, object]]
"""Returns the context of templates/history/review/KEY.html for a page number."""


class Made(NamedTuple):
    seat: int | None
    move: str
    unchosen: bool
    """Whether the club made the move, for a missed turn, by a standing order or as stand-in."""
    at: datetime


Career = Callable[[Iterable[Made]], dict[int, Counter[str]]]
"""Counts one match's figures, by seat. Their names are stored, so they never change."""


def facts(moment: Moment, code: str) -> Json | None:
    """The public facts of the moment's event with this code, if it has one."""
    return next((each["public"] for each in moment.events if each["public"]["code"] == code), None)
