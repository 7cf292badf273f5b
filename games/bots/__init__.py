"""Bots: policies that see only what a seat sees."""

from games.bots import plain
from games.bots.contract import Policy
from games.bots.ladder import LADDERS
from games.bots.sharp import bluffstopp, stop_the_bus, stress

BOTS: dict[str, dict[str, Policy]] = {
    "stop-the-bus": {"plain": plain.stop_the_bus, "sharp": stop_the_bus.choose},
    "bluffstopp": {"plain": plain.bluffstopp, "sharp": bluffstopp.choose},
    "stress": {"plain": plain.stress, "sharp": stress.choose},
}
"""The bots that take seats at tables: by game, then by the bot's name."""
for _game, _rungs in LADDERS.items():
    BOTS[_game] |= _rungs
