"""What seeds/demo.toml asks for."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from games.engine.setup import Setup


@dataclass(frozen=True)
class DemoMember:
    name: str
    email: str
    plays_like: str
    """The bot that chooses this member's moves."""
    speed: str


@dataclass(frozen=True)
class DemoTable:
    setup: Setup
    players: Sequence[str]
    bots: Sequence[str] = ()
    count: int = 1
    moves: int | None = None
    """For a running match: the least that it has had."""


@dataclass(frozen=True)
class Plan:
    weeks: int
    members: list[DemoMember]
    finished: list[DemoTable]
    running: list[DemoTable]
    open: list[DemoTable]


def read_plan(path: Path) -> Plan:
    data = tomllib.loads(path.read_text(encoding="utf-8"))
    tables = {
        kind: [_table(**table) for table in data.get(kind, ())]
        for kind in ("finished", "running", "open")
    }
    return Plan(data["weeks"], [DemoMember(**member) for member in data["members"]], **tables)


def _table(setup: dict[str, Any], **fields: Any) -> DemoTable:
    seats = len(fields["players"]) + len(fields.get("bots", ()))
    return DemoTable(Setup(**{"seats": seats, **setup}), **fields)
