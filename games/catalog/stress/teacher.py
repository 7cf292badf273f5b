"""Stress: the words for a review's moves and odds."""

from django.utils.translation import gettext, ngettext_lazy

from games.bots.judging.stress import StressPosition
from games.catalog.entry import Teacher
from games.rules.notation import parse
from games.wording.cards import card_text


def _move_words(move: str) -> str:
    card, top = map(card_text, parse(move)[1])
    return gettext("Play %(card)s on %(top)s") % {"card": card, "top": top}


TEACHER = Teacher(
    position=StressPosition,
    move_words=_move_words,
    goals={
        "play_more": ngettext_lazy(
            "At equal speed, you play more cards than your opponent before the next are turned"
            " about %(times)s time in 100.",
            "At equal speed, you play more cards than your opponent before the next are turned"
            " about %(times)s times in 100.",
            "times",
        )
    },
)
