"""The HTTP API, which docs/programmers/api.md describes."""

from importlib import import_module

from games.serving.api import api
from games.serving.router import router

# Importing a feature's module adds its routes.
for module in (
    "tables.api.open_tables",
    "tables.api.reading",
    "tables.api.play",
    "tables.api.house_rules",
    "lobby.api.matches",
    "lobby.api.lobby",
    "lobby.api.rooms",
    "tournaments.api",
    "screen.api",
    "deals.api",
    "history.api",
    "history.reviews.api",
):
    import_module(f"games.{module}")

api.add_router("", router)
urls = api.urls
