"""How a game is played as a daily deal or a duel: its table, and what the tries are ranked by."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.rules.events import Json
from games.rules.notation import parse
from games.rules.options import Options
from games.wording.cards import card_text

if TYPE_CHECKING:
    from django_stubs_ext import StrPromise

Figures = Mapping[str, Any]
"""A try's `place`, and what its game adds. They are stored, so their names never change."""


class Ending(NamedTuple):
    """A match that its member played to the end."""

    state: Any
    seat: int
    moves: Sequence[tuple[int | None, str]]
    events: Sequence[Json]
    """As an onlooker saw them."""
    seconds: float
    """From the table's own first move, or else the start, without outages."""


def place_words(figures: Figures) -> str:
    return gettext("Place %(place)d") % figures


@dataclass(frozen=True, kw_only=True)
class Contest:
    bots: Sequence[tuple[str, str]] = ()
    """Each one's name and speed. With none, sharp bots fill the game's usual seats."""
    options: Options = field(default_factory=dict)
    measure: "StrPromise" = field(default=_("Ranked by place."))
    figures: Callable[[Ending], Figures] = lambda ending: {}
    order: Callable[[Figures], tuple[float, ...]] = lambda figures: (figures["place"],)
    """Lower is better."""
    words: Callable[[Figures], str] = place_words
    """They are shared with those who have yet to play, so they name no card."""
    moves: Mapping[str, "StrPromise"] = field(default_factory=dict)
    """By a move's shape, with `%(first)s` and `%(second)s` for its cards."""
    steady: Callable[[Sequence[Json], int], Sequence[Json]] = lambda history, seats: history
    """A bot's history without what depends on who was quicker to answer."""

    def move_words(self, move: str) -> str:
        shape, cards = parse(move)
        named = dict(zip(("first", "second"), map(card_text, cards), strict=False))
        return str(self.moves[shape]) % named if shape in self.moves else move
