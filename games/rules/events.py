"""The events that a move causes, as codes with facts. Clients put them into words."""

from collections.abc import Collection, Mapping
from typing import Any, TypedDict

from games.rules.cards import Cards

Json = dict[str, Any]


class Event(TypedDict):
    public: Json
    secrets: dict[str, list[str]]
    """The cards that each seat alone saw, by seat number."""


def event(code: str, secrets: Mapping[int, Cards] | None = None, **facts: object) -> Event:
    return {
        "public": {"code": code, **facts},
        "secrets": {str(seat): list(cards) for seat, cards in (secrets or {}).items()},
    }


def seen(happened: Event, eyes: Collection[int]) -> Json:
    """The event as the seats in `eyes` saw it: its public facts, and their cards as `known`."""
    known = {seat: cards for seat, cards in happened["secrets"].items() if int(seat) in eyes}
    return {**happened["public"], "known": known} if known else happened["public"]
