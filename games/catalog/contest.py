"""How a game is played as a daily deal or a duel: its table, and what the tries are ranked by."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.card_names import card_text
from games.rules.events import Json
from games.rules.notation import parse
from games.rules.options import Options

if TYPE_CHECKING:
    from django_stubs_ext import StrPromise

Figures = Mapping[str, Any]
"""A try's `place`, and what its game adds or corrects. They are stored, so the names stay."""


class Ending(NamedTuple):
    """A match that its member played to the end."""

    state: Any
    seat: int
    moves: Sequence[tuple[int | None, str]]
    events: Sequence[Json]
    """The match's events, as an onlooker saw them."""
    seconds: float
    """The time since the table's own first move, or else since the start, less outages."""
    round_trip: float = 0
    """In a race, the mean round trip of the member's line, as far as it is allowed for."""


def place_words(figures: Figures) -> str:
    return gettext("Place %(place)d") % figures


@dataclass(frozen=True, kw_only=True)
class Contest:
    bots: Sequence[tuple[str, str]] = ()
    """Each bot's name and speed. If there are none, sharp bots fill the game's usual seats."""
    options: Options = field(default_factory=dict)
    measure: "StrPromise" = field(default=_("Ranked by place."))
    other_measure: Callable[[Options], "StrPromise | None"] = lambda options: None
    """Replaces `measure` in a duel whose house rules change what it is ranked by."""
    figures: Callable[[Ending], Figures] = lambda ending: {}
    order: Callable[[Figures], tuple[float, ...]] = lambda figures: (figures["place"],)
    """The sort key of a try. Lower is better."""
    words: Callable[[Figures], str] = place_words
    """A try's result in words. It names no card, as members who have yet to play see it."""
    moves: Mapping[str, "StrPromise"] = field(default_factory=dict)
    """The words for each shape of move, with `%(first)s` and `%(second)s` for its cards."""
    steady: Callable[[Sequence[Json], int], Sequence[Json]] = lambda history, seats: history
    """Removes from a bot's history whatever depends on who answered first."""

    def measure_for(self, options: Options) -> str:
        return str(self.other_measure(options) or self.measure)

    def move_words(self, move: str) -> str:
        shape, cards = parse(move)
        named = dict(zip(("first", "second"), map(card_text, cards), strict=False))
        return str(self.moves[shape]) % named if shape in self.moves else move
