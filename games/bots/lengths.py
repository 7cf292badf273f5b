"""How long a match takes: formulas fitted to simulated matches between plain bots."""

from collections.abc import Callable

from games.rules import GAMES
from games.rules.options import Options


def _stop_the_bus(seats: int, options: Options) -> float:
    # A deal is a little over one turn for each seat in play. With more tokens the table stays
    # full for longer, and the winner has some left.
    tokens = int(options["tokens"])
    one_token = 0.52 * seats * (seats + 1) - 0.8
    return one_token + (tokens - 1) * (0.79 * seats**2 + 0.4 * seats)


def _bluffstopp(seats: int, options: Options) -> float:
    deals = options["deals"]
    if first_to := options["first_to"]:
        # The others win fewer deals than the winner, the more so the shorter the race.
        deals = first_to + (seats - 1) * max(0, first_to - 1.15 * first_to**0.5 + 0.15)
    return float(deals * seats * (1.15 * options["hand_size"]))


def _stress(seats: int, options: Options) -> float:
    return 40


_TURNS: dict[str, Callable[[int, Options], float]] = {
    "stop-the-bus": _stop_the_bus,
    "bluffstopp": _bluffstopp,
    "stress": _stress,
}


def expected_turns(game_key: str, seats: int, options: Options) -> int:
    """The turns of all seats together, answers to holds not counted. Raises BadSetup."""
    return round(_TURNS[game_key](seats, GAMES[game_key].check_setup(seats, options)))
