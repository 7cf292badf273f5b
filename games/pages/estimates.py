"""How long a match will take, for whoever sets it up."""

from django.utils.translation import gettext, ngettext

from games.catalog import CATALOG
from games.engine.setup import Setup
from games.models import Pace
from games.wording.durations import rough_duration

# Assumptions about people, not measurements.
LIVE_TURN_SECONDS = 10
RACE_CARD_SECONDS = 2
SHARE_OF_A_TURN_USED = 1 / 4


def estimate(setup: Setup) -> str:
    entry = CATALOG[setup.game]
    turns = entry.expected_turns(setup.seats, setup.options)
    if setup.pace == Pace.LIVE:
        each = LIVE_TURN_SECONDS if entry.rules.has_turns else RACE_CARD_SECONDS
        return gettext("Takes about %(time)s.") % {"time": rough_duration(turns * each)}
    assert setup.turn_seconds
    words = ngettext(
        "About %(turns)d turn: %(time)s, if each takes a quarter of the time allowed.",
        "About %(turns)d turns: %(time)s, if each takes a quarter of the time allowed.",
        turns,
    )
    time = rough_duration(turns * setup.turn_seconds * SHARE_OF_A_TURN_USED)
    return words % {"turns": turns, "time": time}
