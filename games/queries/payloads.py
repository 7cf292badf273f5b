"""What one viewer is told of a table. Pages, sockets and the API all get it from here.

Each field is listed by hand, so that nothing secret can come along.
docs/programmers/api.md describes them.
"""

import time
from collections.abc import Collection, Iterable

from games.engine.log import Entry, Line, Update, update_since
from games.engine.reading import visible_table
from games.engine.table import Table
from games.engine.table_actions import actions_of
from games.rules import GAMES
from games.rules.contract import Wait
from games.rules.events import Json, seen
from games.rules.fair_shuffle import commitment


def milliseconds(seconds: float) -> int:
    return int(seconds * 1000)


def match_payload(table: Table, member_id: int | None) -> Json:
    return public_part(table) | own_part(table, table.seat_of(member_id))


def public_part(table: Table) -> Json:
    """The same for everybody who may see the table."""
    now = time.time()
    places = table.state.places if table.state else None
    return {
        "id": table.id,
        "game": table.game,
        "options": table.options,
        "size": table.size,
        "pace": table.pace,
        "turn_seconds": table.turn_seconds,
        "remind_only": table.remind_only,
        "visibility": table.visibility,
        "rated": table.rated,
        "practice": table.practice,
        "tried_from": table.tried_from or None,
        "commitment": commitment(table.seed),
        "status": table.status,
        "step": table.step,
        "revision": table.revision,
        "seats": [
            {
                "name": seat.name,
                "bot": seat.bot or None,
                "guest": seat.is_guest,
                "speed": seat.speed or None,
                "place": places[number] if places else None,
                "missed": seat.state.missed,
                "left": seat.state.left or None,
                "away_until": _time_to_come(seat.away_until, now),
                "wants_cancel": seat.state.wants_cancel,
                "rating": seat.rating,
                "rating_change": seat.rating_change,
            }
            for number, seat in enumerate(table.seats)
        ],
        "wait": wait_payload(table.wait),
        "paused_until": milliseconds(table.timing.paused_until or 0) or None,
        "clocks": [
            {
                "seat": clock.seat,
                "started": milliseconds(clock.started),
                "due": milliseconds(clock.due),
                "resumes": _time_to_come(clock.resumes, now),
            }
            for clock in table.timing.clocks
        ],
        "now": milliseconds(now),
    }


def own_part(table: Table, seat: int | None) -> Json:
    """What one seat may know, or with None an onlooker."""
    rules, state = table.rules, table.state
    view = rules.view(state, _eyes(seat)) if state else None
    if seat is None:
        return {
            "you": None,
            "legal": [],
            "actions": [],
            "view": view,
            "mine": None,
            "rematch": None,
        }
    own, now = table.seats[seat], time.time()
    return {
        "you": seat,
        "legal": rules.legal(state, seat) if table.status == "playing" else [],
        "actions": [
            {"action": name, "seat": other, "allowed_from": _time_to_come(start, now)}
            for name, other, start in actions_of(table, seat, now)
        ],
        "view": view,
        "mine": {
            "queued": own.state.queued,
            "ask": own.state.orders.ask,
            "ask_always": own.state.ask_always,
            **{name: name in own.state.given for game in GAMES.values() for name in game.orders},
            "locked_until": milliseconds(own.state.locked_until) or None,
            "last_chance": table.is_on_last_chance(seat),
            "place": state.places[seat] if state and state.places else own.state.place or None,
            "seen": own.seen,
            "chat_seen": own.chat_seen,
        },
        "rematch": table.rematch_id or None,
    }


def wait_payload(wait: Wait | None) -> Json | None:
    return {"kind": wait.kind, "seats": wait.seats, "since": wait.since} if wait else None


def socket_message(update: Update, public: Json, seat: int | None, since: int) -> Json:
    """The match for one seat or for onlookers, with what followed the revision `since`."""
    return {
        "type": "match",
        **public,
        **own_part(update.table, seat),
        "log": [
            _entry(entry, _eyes(seat))
            for entry in update.log
            if entry.revision > since and entry.only_for in (None, seat)
        ],
        "chat": chat_payload(
            update.table, seat, (line for line in update.chat if line.revision > since)
        ),
        "earlier_log": update.log_cut_at > since,
        "earlier_chat": seat is not None and update.chat_cut_at > since,
    }


def first_message(match_id: str, member_id: int | None) -> Json:
    """The message that a new socket gets. Pages embed it, to draw at once. Raises Refusal."""
    table = visible_table(match_id, member_id)
    update = update_since(table)
    return socket_message(update, public_part(table), table.seat_of(member_id), update.since)


def chat_payload(table: Table, reader: int | None, lines: Iterable[Line]) -> list[Json]:
    if reader is None:
        return []
    return [
        {
            "revision": line.revision,
            "at": milliseconds(line.at),
            "seat": table.seat_of(line.member_id),
            "name": line.name,
            "text": line.text,
        }
        for line in lines
        if table.seats[reader].member_id not in line.hidden_from
    ]


def _entry(entry: Entry, eyes: Collection[int]) -> Json:
    return {
        "revision": entry.revision,
        "step": entry.step,
        "at": milliseconds(entry.at),
        "missed": entry.missed,
        "events": [seen(happened, eyes) for happened in entry.events],
    }


def _eyes(seat: int | None) -> tuple[int, ...]:
    return () if seat is None else (seat,)


def _time_to_come(seconds: float | None, now: float) -> int | None:
    return milliseconds(seconds) if seconds and seconds > now else None
