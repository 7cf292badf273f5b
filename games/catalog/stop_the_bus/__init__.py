"""Stop the Bus's entry in the catalog."""

from django.utils.translation import gettext_lazy as _

from games.bots import BOTS
from games.catalog.entry import Entry
from games.catalog.stop_the_bus import contest, glance, hand_names, review, teacher, words
from games.rules import GAMES
from games.rules.options import Options


def _length(seats: int, options: Options) -> float:
    # A deal is a little over one turn for each seat in play. With more tokens the table stays
    # full for longer, and the winner has some left.
    if deals := options["deals"]:
        return float(deals * (seats + 0.5))
    tokens = int(options["tokens"])
    one_token = 0.52 * seats * (seats + 1) - 0.8
    return one_token + (tokens - 1) * (0.79 * seats**2 + 0.4 * seats)


def _visits(seats: int, options: Options) -> float:
    # The last swaps are made by order, and at a large table somebody stops the bus early.
    tokens = int(options["tokens"])
    deals = options["deals"] or seats * tokens - (1 + 0.5 * (tokens - 1))
    return float(deals * (1.8 + 3.8 / seats))


ENTRY = Entry(
    rules=GAMES["stop-the-bus"],
    bots=BOTS["stop-the-bus"],
    ladder=words.LADDER,
    description=_("Swap cards for a better hand, and stop the bus when you are not the lowest."),
    emblem="QH KH AH",
    usual_seats=4,
    options=words.OPTIONS,
    head_start=words.HEAD_START,
    to_the_end=words.TO_THE_END,
    bad_setups=words.BAD_SETUPS,
    shorter={"tokens": 1},
    shorter_advice=_("At this pace, one token makes a much shorter match."),
    refusals=words.REFUSALS,
    reasons=words.REASONS,
    orders=words.ORDERS,
    glance=glance.glance,
    visits=_visits,
    contest=contest.CONTEST,
    length=_length,
    review=review.review,
    teacher=teacher.TEACHER,
    rules_page={"hand_names": hand_names.HAND_NAMES},
)
