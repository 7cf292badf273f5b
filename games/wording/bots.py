"""What members are told of each bot and speed."""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy, pgettext_lazy

if TYPE_CHECKING:
    from django_stubs_ext import StrPromise


class Label(NamedTuple):
    name: "StrPromise"
    description: "StrPromise"


BOT_LABELS = {
    "plain": Label(
        pgettext_lazy("kind of bot", "Plain"),
        gettext_lazy("Plays the obvious move. A good first opponent."),
    ),
    "sharp": Label(
        pgettext_lazy("kind of bot", "Sharp"),
        gettext_lazy("Remembers the cards, weighs the odds and plays to win."),
    ),
}

SPEED_LABELS = {
    "gentle": Label(
        pgettext_lazy("bot speed", "Gentle"),
        gettext_lazy("Leaves you time to look for your cards."),
    ),
    "easy": Label(
        pgettext_lazy("bot speed", "Easy"),
        gettext_lazy("Plays a card every two or three seconds."),
    ),
    "steady": Label(
        pgettext_lazy("bot speed", "Steady"),
        gettext_lazy("Plays two cards in three seconds."),
    ),
    "quick": Label(
        pgettext_lazy("bot speed", "Quick"),
        gettext_lazy("Plays a card every second."),
    ),
    "fierce": Label(
        pgettext_lazy("bot speed", "Fierce"),
        gettext_lazy("Plays nearly two cards a second."),
    ),
}
