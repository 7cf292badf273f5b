"""The games as pure functions over immutable values: no Django, clock, I/O or global randomness."""

from typing import Any

from games.rules.bluffstopp import Bluffstopp
from games.rules.contract import Game
from games.rules.stop_the_bus import StopTheBus
from games.rules.stress import Stress

GAMES: dict[str, Game[Any]] = {game.key: game for game in (StopTheBus(), Bluffstopp(), Stress())}
