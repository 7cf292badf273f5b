"""How long a tournament is likely to take."""

from math import ceil, sqrt

from games.catalog import CATALOG
from games.rules import GAMES
from games.tournaments.plan import LONGEST_ROUND, Plan, match_setup
from games.wording.durations import MINUTE

# Assumptions about people, not measurements.
TURN_SECONDS = 10
RACE_CARD_SECONDS = 2
# A round lasts as long as its slowest table.
SLOWEST_TABLE = 1.4
# People who need no clock are taken to play as with turns of this length.
NO_CLOCK_SECONDS = 120
USUAL_ROUND_LIMIT, LIMIT_STEP = 20 * MINUTE, 5 * MINUTE


def expected_seconds(plan: Plan) -> float:
    """The expected length of a checked plan. A league's last round counts as a whole gap."""
    rounds, gap = plan.round_count + plan.final, plan.gap_seconds or 0
    if plan.kind == "league":
        return rounds * gap
    total = float((rounds - 1) * gap)
    for number in range(rounds):
        setup = match_setup(plan, plan.games[number % len(plan.games)])
        entry = CATALOG[setup.game]
        turn = TURN_SECONDS * sqrt(_slowness(plan, setup.game))
        each = turn if entry.rules.has_turns else RACE_CARD_SECONDS
        seconds = entry.expected_turns(setup.seats, setup.options) * each * SLOWEST_TABLE
        total += min(seconds, plan.round_seconds or seconds)
    return total


def fitting_limit(plan: Plan) -> int | None:
    """A limit for an evening's rounds that grows with the turns.

    There is none with no clock, or where everybody is meant to play to the end.
    """
    for game in plan.games:
        rule = CATALOG[game].to_the_end
        if plan.no_clock or (rule and plan.options.get(game, {}).get(rule.option) is not None):
            return None
    seconds = USUAL_ROUND_LIMIT * max(_slowness(plan, game) for game in plan.games)
    return min(LONGEST_ROUND, ceil(seconds / LIMIT_STEP) * LIMIT_STEP)


def _slowness(plan: Plan, game: str) -> float:
    """How many times longer than usual a turn may take, and at least 1."""
    seconds = NO_CLOCK_SECONDS if plan.no_clock else plan.turn_seconds or 0
    return max(1, seconds / GAMES[game].live_turn.default) if GAMES[game].has_turns else 1
