"""Stress's entry in the catalog."""

from django.utils.translation import gettext_lazy as _

from games.bots import BOTS
from games.catalog.entry import Entry
from games.catalog.stress import career, contest, review, teacher, words
from games.rules import GAMES
from games.rules.options import Options


def _length(seats: int, options: Options) -> float:
    return 40


ENTRY = Entry(
    rules=GAMES["stress"],
    bots=BOTS["stress"],
    ladder=words.LADDER,
    description=_("No turns: race to play your cards one rank up or down."),
    emblem="6C 7D 8C",
    usual_seats=2,
    options=words.OPTIONS,
    head_start=words.HEAD_START,
    refusals=words.REFUSALS,
    reasons=words.REASONS,
    contest=contest.CONTEST,
    length=_length,
    review=review.review,
    career=career.count,
    teacher=teacher.TEACHER,
)
