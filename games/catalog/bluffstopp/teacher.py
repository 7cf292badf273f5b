"""Bluffstopp: the words for a review's moves and odds."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.bots.judging import bluff_reasons
from games.bots.judging.bluffstopp import BluffPosition
from games.card_names import card_text
from games.catalog.entry import Teacher
from games.rules.notation import parse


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
    why=bluff_reasons.why,
    goals={
        "win_deal": _("Your chance to win the deal"),
        "finish_ahead": _("Your chance to beat another player"),
    },
    setbacks_title=_("Deals that you did not win"),
)
