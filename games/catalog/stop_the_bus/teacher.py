"""Stop the Bus: the words for a review's moves and odds."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.bots.judging import bus_reasons
from games.bots.judging.stop_the_bus import BusPosition
from games.card_names import card_text
from games.catalog.entry import Teacher
from games.rules.notation import parse


def _move_words(move: str) -> str:
    shape, cards = parse(move)
    words = {
        "swap _ _": gettext("Swap %(give)s for %(take)s"),
        "swap _ _ stop": gettext("Swap %(give)s for %(take)s, and stop the bus"),
        "swap all": gettext("Swap all three"),
        "swap all stop": gettext("Swap all three, and stop the bus"),
        "stop": gettext("Stop the bus without swapping"),
        "stand": gettext("Keep the hand"),
    }
    return words[shape] % dict(zip(("give", "take"), map(card_text, cards), strict=False))


TEACHER = Teacher(
    position=BusPosition,
    move_words=_move_words,
    why=bus_reasons.why,
    goals={
        "keep_token": _("Your chance to keep your token"),
    },
    setbacks_title=_("Deals that cost you a token"),
)
