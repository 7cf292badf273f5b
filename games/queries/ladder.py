"""How far a member has climbed a game's ladder of bots."""

from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

from django.db.models import QuerySet

from games.bots.ladder import RUNGS
from games.catalog import CATALOG
from games.models import Tally
from games.models.tallies import beat_figure
from games.queries.compiled import compiled
from games.wording.bots import BOT_NAMES

if TYPE_CHECKING:
    from django_stubs_ext import StrPromise


class Rung(NamedTuple):
    bot: str
    name: "StrPromise"
    style: "StrPromise"
    beaten: bool


class Climb(NamedTuple):
    rungs: list[Rung]
    """Weakest first. A win counts for the rungs below too."""

    @property
    def next(self) -> Rung:
        return next((rung for rung in self.rungs if not rung.beaten), self.rungs[-1])


def climb_of(game: str, figures: Counter[str]) -> Climb | None:
    """From a member's tallies at the game. None for a game with no ladder."""
    styles = CATALOG[game].ladder
    height = max((n for n, bot in enumerate(RUNGS, 1) if figures[beat_figure(bot)]), default=0)
    rungs = [Rung(bot, BOT_NAMES[bot], styles[bot], n < height) for n, bot in enumerate(styles)]
    return Climb(rungs) if rungs else None


def own_climbs(member_id: int) -> dict[str, Climb | None]:
    """By game, private matches included."""
    found = _beaten(member_id)
    return {key: climb_of(key, Counter(f for game, f in found if game == key)) for key in CATALOG}


@compiled
def _beaten(member_id: int) -> QuerySet[Tally, tuple[str, str]]:
    wins = Tally.objects.filter(member=member_id, figure__in=map(beat_figure, RUNGS))
    return wins.values_list("game", "figure")
