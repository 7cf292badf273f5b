"""High Card's entry in the catalog. The game exists only in the tests."""

from django.utils.translation import gettext_lazy as _

from games.catalog.entry import Entry, OptionWords
from tests.support.high_card import bots
from tests.support.high_card.rules import HighCard


def _review(played, page):
    return {"hands": list(zip(played.names, played.moments[0].state.hands, strict=True))}


ENTRY = Entry(
    rules=HighCard(),
    bots={"plain": bots.plain, "sharp": bots.sharp},
    description=_("Show one of your two cards. The highest wins."),
    emblem="2C -- AH",
    usual_seats=2,
    options={"low_wins": OptionWords(_("Low wins"), _("The lowest card wins instead."))},
    refusals={"barred_card": _("The ace of spades may not be shown.")},
    reasons={"best_card": _("The %(card)s is your best card.")},
    length=lambda seats, options: seats,
    review=_review,
)
