"""Stress as a daily deal or a duel: the time taken to go out."""

from django.utils.formats import number_format
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.catalog.contest import Contest, Ending, Figures


def _figures(ending: Ending) -> Figures:
    work, draw = ending.state.work[ending.seat], ending.state.draw[ending.seat]
    left = sum(map(bool, work)) + len(draw)
    seconds = max(0, ending.seconds - ending.round_trip * _plays_that_needed_news(ending))
    return {"cards_left": left, "seconds": None if left else round(seconds, 1)}


def _plays_that_needed_news(ending: Ending) -> int:
    """Each cost a round trip. A card that was in view and follows one's own cost none."""
    count, new = 0, set[str | None]()
    for happened in ending.events:
        if happened["code"] == "turn":
            new.update(happened["cards"])
        elif happened["code"] == "play" and happened["seat"] != ending.seat:
            new.add(happened["card"])
        elif happened["code"] == "play":
            count += happened["card"] in new or happened["on"] in new
            new = {happened["refill"]}
    return count


def _words(figures: Figures) -> str:
    if left := figures["cards_left"]:
        return ngettext("%(count)d card left", "%(count)d cards left", left) % {"count": left}
    return gettext("Out in %(seconds)s s") % {"seconds": number_format(figures["seconds"], 1)}


CONTEST = Contest(
    # Slow enough that most players go out, and so get a time.
    bots=[("chick", "gentle")],
    measure=_("Ranked by the time to go out. If the bot goes out first, by fewest cards left."),
    figures=_figures,
    order=lambda figures: (figures["cards_left"], figures["seconds"] or 0),
    words=_words,
    moves={"play _ on _": _("played %(first)s on %(second)s")},
)
