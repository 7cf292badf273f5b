"""How long a bot takes to act. That depends on public facts only, so it reveals no card."""

from random import Random

from games.rules.contract import Wait

SPEEDS = {"gentle": 3.5, "easy": 2.4, "steady": 1.5, "quick": 1.0, "fierce": 0.6}
"""The mean seconds that a bot takes over each card in a race, slowest first."""
DEFAULT_SPEED = "steady"

_SECONDS = {"turn": (1.0, 2.0), "hold": (0.7, 1.8), "ready": (0.8, 1.2)}
_TO_READ_A_RESULT = 4.0
_TO_READ_A_CHALLENGE = 2.5
_RACE_SPREAD = 0.25


def pause(wait: Wait, speed: str, chance: Random) -> float:
    """The seconds that a bot waits before it acts. `speed` is used only in a race."""
    if wait.kind == "race":
        mean = SPEEDS.get(speed, SPEEDS[DEFAULT_SPEED])
        return mean * chance.uniform(1 - _RACE_SPREAD, 1 + _RACE_SPREAD)
    # At the very start a player's page has yet to load, and then shows the cut.
    new_deal = wait.after_result or (wait.kind == "turn" and wait.since == 0)
    reading = max(_TO_READ_A_RESULT * new_deal, _TO_READ_A_CHALLENGE * wait.after_challenge)
    return chance.uniform(*_SECONDS[wait.kind]) + reading
