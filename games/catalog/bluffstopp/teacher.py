"""Bluffstopp: the words for a review's moves and odds."""

from django.utils.translation import gettext, ngettext_lazy
from django.utils.translation import gettext_lazy as _

from games.bots.judging.bluffstopp import BluffPosition
from games.catalog.entry import Teacher
from games.rules.notation import parse
from games.wording.cards import card_text


def _move_words(move: str) -> str:
    shape, cards = parse(move)
    if cards:
        card, claim = map(card_text, cards)
        if card == claim:
            return gettext("Lay %(card)s truthfully") % {"card": card}
        return gettext("Bluff: lay %(card)s as %(claim)s") % {"card": card, "claim": claim}
    return {
        "pass": gettext("Pass, and sit out the round"),
        "allow": gettext("Let the card go"),
        "challenge": gettext("Challenge the card"),
    }[shape]


TEACHER = Teacher(
    position=BluffPosition,
    move_words=_move_words,
    goals={
        "win_deal": ngettext_lazy(
            "You win the deal about %(times)s time in 100.",
            "You win the deal about %(times)s times in 100.",
            "times",
        ),
        "finish_ahead": ngettext_lazy(
            "You finish ahead of a given opponent about %(times)s time in 100.",
            "You finish ahead of a given opponent about %(times)s times in 100.",
            "times",
        ),
    },
    setbacks_title=_("Deals that you did not win"),
)
