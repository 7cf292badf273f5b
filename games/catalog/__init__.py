"""The club's games, with one entry for each. See docs/programmers/adding-a-game.md."""

from typing import Any

from games.bots import BOTS
from games.catalog import bluffstopp, stop_the_bus, stress
from games.catalog.entry import Entry
from games.rules import GAMES
from games.rules.contract import Game

CATALOG: dict[str, Entry] = {}
"""The entries by game key, in the order in which pages list them."""


def register(entry: Entry) -> None:
    """Adds a game to the catalog, and to `GAMES` and `BOTS`, which work without Django."""
    key = entry.rules.key
    CATALOG[key], GAMES[key], BOTS[key] = entry, entry.rules, dict(entry.bots)


def all_games() -> list[Game[Any]]:
    return [entry.rules for entry in CATALOG.values()]


register(stop_the_bus.ENTRY)
register(bluffstopp.ENTRY)
register(stress.ENTRY)
