"""The demo club's plan, read from seeds/demo.toml."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from games.engine.setup import Setup
from games.tournaments.plan import Plan as TournamentPlan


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
    """The least number of moves to play, for a running match."""
    stand_in: str = ""
    """The player who leaves their seat to the stand-in."""


@dataclass(frozen=True)
class DemoTournament:
    plan: TournamentPlan
    players: Sequence[str]
    """The players' names. The first is the organiser."""
    days: int
    """The days from today to its start. Rounds that are already due are played."""


@dataclass(frozen=True)
class DemoDuel:
    game: str
    players: Sequence[str]
    """The players' names. The first challenges the others."""
    played: int
    """How many of `players` have played, counted from the first."""


@dataclass(frozen=True)
class DemoNight:
    first: DemoTable
    then: Sequence[str]
    """The games with which its players play on."""


@dataclass(frozen=True)
class DemoPlan:
    weeks: int
    members: list[DemoMember]
    finished: list[DemoTable]
    running: list[DemoTable]
    open: list[DemoTable]
    tournaments: list[DemoTournament]
    daily: list[list[str]] = field(default_factory=list)
    """Who played the daily deals: today, yesterday and so on."""
    duels: list[DemoDuel] = field(default_factory=list)
    nights: list[DemoNight] = field(default_factory=list)
    lobby: dict[str, Any] = field(default_factory=dict)


def read_plan(path: Path) -> DemoPlan:
    data = tomllib.loads(path.read_text(encoding="utf-8"))
    tables = {
        kind: [_table(**table) for table in data.get(kind, ())]
        for kind in ("finished", "running", "open")
    }
    members = [DemoMember(**member) for member in data["members"]]
    tournaments = [_tournament(**each) for each in data.get("tournaments", ())]
    daily, duels = data.get("daily", []), [DemoDuel(**each) for each in data.get("duels", ())]
    return DemoPlan(
        data["weeks"],
        members,
        tournaments=tournaments,
        daily=daily,
        duels=duels,
        nights=[_night(**each) for each in data.get("nights", ())],
        lobby=data.get("lobby", {}),
        **tables,
    )


def _tournament(players: list[str], days: int, **choices: Any) -> DemoTournament:
    return DemoTournament(TournamentPlan(**{"options": {}, **choices}), players, days)


def _night(then: list[str], **first: Any) -> DemoNight:
    return DemoNight(_table(**first), then)


def _table(setup: dict[str, Any], **fields: Any) -> DemoTable:
    seats = len(fields["players"]) + len(fields.get("bots", ()))
    return DemoTable(Setup(**{"seats": seats, **setup}), **fields)
