"""How long a tournament is likely to take."""

from games.catalog import CATALOG
from games.tournaments.plan import Plan, match_setup

# Assumptions about people, not measurements.
TURN_SECONDS = 10
RACE_CARD_SECONDS = 2
# A round lasts as long as its slowest table.
SLOWEST_TABLE = 1.4


def expected_seconds(plan: Plan) -> float:
    """For a league, until a round after the last would start. The plan must have been checked."""
    rounds, gap = plan.round_count + plan.final, plan.gap_seconds or 0
    if plan.kind == "league":
        return rounds * gap
    total = float((rounds - 1) * gap)
    for number in range(rounds):
        setup = match_setup(plan, plan.games[number % len(plan.games)])
        entry = CATALOG[setup.game]
        each = TURN_SECONDS if entry.rules.has_turns else RACE_CARD_SECONDS
        seconds = entry.expected_turns(setup.seats, setup.options) * each * SLOWEST_TABLE
        total += min(seconds, plan.round_seconds or seconds)
    return total
