"""Figures of a game's own that add up over a member's career, beside matches played and won."""

from games.careers import bluffstopp
from games.careers.contract import Career, Made

CAREERS: dict[str, Career] = {"bluffstopp": bluffstopp.count}

__all__ = ["CAREERS", "Made"]
