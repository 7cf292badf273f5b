"""Stop the Bus's kinds of hand, in the active language."""

from collections.abc import Iterable

from django.utils.translation import pgettext_lazy

from games.rules.cards import Card
from games.rules.hand_ranking import kind_of

HAND_NAMES = {
    "high_card": pgettext_lazy("kind of hand", "High card"),
    "pair": pgettext_lazy("kind of hand", "Pair"),
    "flush": pgettext_lazy("kind of hand", "Flush"),
    "run": pgettext_lazy("kind of hand", "Run"),
    "running_flush": pgettext_lazy("kind of hand", "Running flush"),
    "three_of_a_kind": pgettext_lazy("kind of hand", "Three of a kind"),
}


def hand_name(hand: Iterable[Card]) -> str:
    return str(HAND_NAMES[kind_of(hand)])
