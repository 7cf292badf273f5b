"""Bots: policies that see only what a seat sees."""

from games.bots.contract import Policy

BOTS: dict[str, dict[str, Policy]] = {}
"""By game, then by the bot's name."""
