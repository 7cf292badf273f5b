"""What the bots and their speeds are called."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

BOT_NAMES = {
    "chick": _("Chick bot"),
    "rabbit": _("Rabbit bot"),
    "badger": _("Badger bot"),
    "fox": _("Fox bot"),
    "owl": _("Owl bot"),
    "plain": _("Plain bot"),
    "sharp": _("Sharp bot"),
}

SPEED_NAMES = {
    "gentle": pgettext_lazy("bot speed", "Gentle"),
    "easy": pgettext_lazy("bot speed", "Easy"),
    "steady": pgettext_lazy("bot speed", "Steady"),
    "quick": pgettext_lazy("bot speed", "Quick"),
    "fierce": pgettext_lazy("bot speed", "Fierce"),
}
