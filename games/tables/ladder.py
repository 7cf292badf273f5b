"""How far a member has climbed a game's ladder of bots."""

from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

from django.db.models import QuerySet

from accounts.compiled import compiled_for_any
from games.bots.ladder import RUNGS
from games.catalog import CATALOG
from games.models import Match, Status, Tally
from games.models.tallies import beat_figure
from games.results.ledger import Finished
from games.results.recording import finished_rows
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
    """The rungs, weakest first. A win counts for the rungs below too."""

    @property
    def next(self) -> Rung:
        return next((rung for rung in self.rungs if not rung.beaten), self.rungs[-1])


class Step(NamedTuple):
    """What a match did for its winner's climb."""

    beaten: Rung
    next: Rung | None


def step_made(match: Match, member_id: int) -> Step | None:
    """The rung that the member beat in this match, if they beat one, and the rung above it."""
    if match.status != Status.FINISHED:
        return None
    row = finished_rows(Match.objects.filter(pk=match.pk)).first()
    played = Finished(*row) if row else None
    if not (played and played.rung and played.players == [member_id] and played.won_by(member_id)):
        return None
    climb = climb_of(match.game, Counter([beat_figure(played.rung)]))
    assert climb
    return Step(climb.rungs[RUNGS.index(played.rung)], None if climb.next.beaten else climb.next)


def climb_of(game: str, figures: Counter[str]) -> Climb | None:
    """A member's progress, from their tallies at the game. None for a game with no ladder."""
    styles = CATALOG[game].ladder
    height = max((n for n, bot in enumerate(RUNGS, 1) if figures[beat_figure(bot)]), default=0)
    rungs = [Rung(bot, BOT_NAMES[bot], styles[bot], n < height) for n, bot in enumerate(styles)]
    return Climb(rungs) if rungs else None


def own_climbs(member_id: int) -> dict[str, Climb | None]:
    """The member's progress on each game's ladder, counting private matches too."""
    found = _beaten(member_id)
    return {key: climb_of(key, Counter(f for game, f in found if game == key)) for key in CATALOG}


@compiled_for_any
def _beaten(member_id: int) -> QuerySet[Tally, tuple[str, str]]:
    wins = Tally.objects.filter(member=member_id, figure__in=map(beat_figure, RUNGS))
    return wins.values_list("game", "figure")
