"""Stop the Bus as a daily deal or a duel: how long the tokens last."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.catalog.contest import Contest, Ending, Figures


def _figures(ending: Ending) -> Figures:
    tokens = ending.state.tokens[ending.seat]
    if ending.state.deals:  # Nobody goes out, so everybody lasts equally long.
        return {"tokens": tokens, "deals": 0}
    deals = sum(happened["code"] == "showdown" for happened in ending.events)
    return {"tokens": tokens, "deals": deals}


def _order(figures: Figures) -> tuple[float, ...]:
    return figures["place"], -(figures["tokens"] or figures["deals"])


def _words(figures: Figures) -> str:
    tokens = figures["tokens"]
    if tokens and figures["place"] == 1:
        words = ngettext(
            "Won with %(tokens)d token left", "Won with %(tokens)d tokens left", tokens
        )
    elif not figures["deals"]:
        words = ngettext(
            "Place %(place)d, with %(tokens)d token left",
            "Place %(place)d, with %(tokens)d tokens left",
            tokens,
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
        "swap all": _("swapped the whole hand"),
        "swap all stop": _("swapped the whole hand and stopped the bus"),
        "stop": _("stopped the bus"),
        "stand": _("kept the hand"),
    },
)
