"""Bots: policies that see only what a seat sees."""

from games.bots import plain
from games.bots.contract import Policy

BOTS: dict[str, dict[str, Policy]] = {
    "stop-the-bus": {"plain": plain.stop_the_bus},
    "bluffstopp": {"plain": plain.bluffstopp},
    "stress": {"plain": plain.stress},
}
"""The bots that take seats at tables: by game, then by the bot's name."""
