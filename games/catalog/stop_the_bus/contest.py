"""Stop the Bus as a daily deal or a duel: how long the tokens last."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.catalog.contest import Contest, Ending, Figures


def _figures(ending: Ending) -> Figures:
    deals = sum(happened["code"] == "showdown" for happened in ending.events)
    return {"tokens": ending.state.tokens[ending.seat], "deals": deals}


def _order(figures: Figures) -> tuple[float, ...]:
    return figures["place"], -(figures["tokens"] or figures["deals"])


def _words(figures: Figures) -> str:
    if tokens := figures["tokens"]:
        words = ngettext(
            "Won with %(tokens)d token left", "Won with %(tokens)d tokens left", tokens
        )
    else:
        words = ngettext(
            "Place %(place)d, out after %(deals)d deal",
            "Place %(place)d, out after %(deals)d deals",
            figures["deals"],
        )
    return words % figures


CONTEST = Contest(
    bots=[("fox", ""), ("badger", ""), ("owl", "")],
    measure=_("Ranked by place, then by the tokens that you kept or the deals that you lasted."),
    figures=_figures,
    order=_order,
    words=_words,
    moves={
        "swap _ _": _("swapped %(first)s for %(second)s"),
        "swap _ _ stop": _("swapped %(first)s for %(second)s and stopped the bus"),
        "stop": _("stopped the bus"),
        "stand": _("kept the hand"),
    },
)
