"""Bluffstopp's entry in the catalog."""

from django.utils.translation import gettext_lazy as _

from games.bots import BOTS
from games.catalog.bluffstopp import career, contest, glance, review, teacher, words
from games.catalog.entry import Entry
from games.rules import GAMES
from games.rules.options import Options


def _length(seats: int, options: Options) -> float:
    deals = options["deals"]
    if first_to := options["first_to"]:
        # The others win fewer deals than the winner. The gap is wider when `first_to` is small.
        deals = first_to + (seats - 1) * max(0, first_to - 1.15 * first_to**0.5 + 0.15)
    return float(deals * seats * (1.15 * options["hand_size"]))


def _visits(seats: int, options: Options) -> float:
    return 1.26 * _length(seats, options)


ENTRY = Entry(
    rules=GAMES["bluffstopp"],
    bots=BOTS["bluffstopp"],
    ladder=words.LADDER,
    description=_("Shed your cards face down. Say what you like, but do not get caught."),
    emblem="-- -- JS",
    usual_seats=4,
    options=words.OPTIONS,
    head_start=words.HEAD_START,
    preferred={"fewest_cards": True},
    refusals=words.REFUSALS,
    reasons=words.REASONS,
    asking=words.ASKING,
    orders=words.ORDERS,
    glance=glance.glance,
    visits=_visits,
    contest=contest.CONTEST,
    length=_length,
    review=review.review,
    teacher=teacher.TEACHER,
    career=career.count,
    hold_words=_("Challenge the card by %(time)s, or it is allowed."),
)
