"""Stop the Bus: the words for a review's moves and odds."""

from django.utils.translation import gettext, ngettext_lazy
from django.utils.translation import gettext_lazy as _

from games.bots.judging.stop_the_bus import BusPosition
from games.catalog.entry import Teacher
from games.rules.notation import parse
from games.wording.cards import card_text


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
    goals={
        "keep_token": ngettext_lazy(
            "You keep your token about %(times)s time in 100.",
            "You keep your token about %(times)s times in 100.",
            "times",
        )
    },
    setbacks_title=_("Deals that cost you a token"),
)
