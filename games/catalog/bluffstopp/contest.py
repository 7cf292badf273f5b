"""Bluffstopp as a daily deal or a duel: how soon, or how nearly, the hand is shed."""

from collections.abc import Sequence

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.catalog.contest import Contest, Ending, Figures
from games.rules.events import Json, event, seen


def _figures(ending: Ending) -> Figures:
    own = [move for seat, move in ending.moves if seat == ending.seat]
    return {
        "cards_left": len(ending.state.hands[ending.seat]),
        "turns": sum(move.startswith(("lay", "pass")) for move in own),
    }


def _order(figures: Figures) -> tuple[float, ...]:
    return (0, figures["turns"]) if figures["place"] == 1 else (1, figures["cards_left"])


def _words(figures: Figures) -> str:
    if figures["place"] == 1:
        turns = figures["turns"]
        return ngettext("Won in %(turns)d turn", "Won in %(turns)d turns", turns) % figures
    left = figures["cards_left"]
    return ngettext("%(count)d card left", "%(count)d cards left", left) % {"count": left}


def _steady(history: Sequence[Json], seats: int) -> list[Json]:
    """Every other seat has allowed a card that went unchallenged, and nobody any other card."""
    steady: list[Json] = []
    for happened in history:
        if happened["code"] in ("allow", "proceed"):
            continue
        if steady and steady[-1]["code"] == "lay" and happened["code"] != "challenge":
            others = [seat for seat in range(seats) if seat != steady[-1]["seat"]]
            steady += [seen(event("allow", seat=seat), ()) for seat in others]
        steady.append(happened)
    return steady


CONTEST = Contest(
    bots=[("badger", ""), ("rabbit", ""), ("fox", "")],
    measure=_("Winners are ranked by fewest turns, and the rest by fewest cards left."),
    figures=_figures,
    order=_order,
    words=_words,
    moves={
        "lay _ as _": _("laid %(first)s as %(second)s"),
        "pass": _("passed"),
        "challenge": _("challenged"),
    },
    steady=_steady,
)
