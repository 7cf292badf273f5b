"""Stress: the words for a review's moves and odds."""

from django.utils.formats import number_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.bots.judging import stress_reasons
from games.bots.judging.stress import StressPosition
from games.card_names import card_text
from games.catalog.entry import Teacher
from games.catalog.played import PlayedMatch
from games.catalog.stress.review import player, plays
from games.rules.notation import parse

MUCH_SLOWER = 1.25
"""A seat that takes this many times as long for a card loses more by that than by its choices."""
LEAST_SECONDS = 0.1
"""A smaller difference between two reactions would not show in the sentence."""


def _move_words(move: str) -> str:
    card, top = map(card_text, parse(move)[1])
    return gettext("Play %(card)s on %(top)s") % {"card": card, "top": top}


def _lost_on_speed(played: PlayedMatch, seat: int) -> str:
    made = plays(played)
    loser, winner = player(played, seat, made), player(played, 1 - seat, made)
    own, theirs = loser.usual_reaction, winner.usual_reaction
    if winner.left or own is None or theirs is None:
        return ""
    if own < max(MUCH_SLOWER * theirs, theirs + LEAST_SECONDS):
        return ""
    return gettext(
        "You lost on speed. Your opponent needed about %(theirs)s seconds for a card,"
        " and you needed %(own)s."
    ) % {"own": number_format(round(own, 1), 1), "theirs": number_format(round(theirs, 1), 1)}


TEACHER = Teacher(
    position=StressPosition,
    move_words=_move_words,
    why=stress_reasons.why,
    summary=_lost_on_speed,
    goals={
        "play_more": _("Your chance to play the most cards just then"),
    },
)
