"""The payloads that show a table to one viewer, for pages, sockets and the API alike.

Each field is listed explicitly, so that no secret can leak. docs/programmers/api.md describes them.
"""

import time
from collections.abc import Collection, Iterable

from games.access.caller import Caller
from games.engine.fixed_order import too_late
from games.engine.log import ChatItem, LogItem, Update, update_since
from games.engine.reading import read_table
from games.engine.table import Table
from games.engine.table_actions import actions_of
from games.rules import GAMES
from games.rules.contract import Wait
from games.rules.events import Json, seen
from games.rules.fair_shuffle import commitment
from games.rules.notation import LEAVE
from games.rules.options import head_start_of


def milliseconds(seconds: float) -> int:
    return int(seconds * 1000)


def match_payload(table: Table, member_id: int | None, *, covered: bool = False) -> Json:
    return public_part(table) | own_part(table, table.seat_of(member_id), covered)


def public_part(table: Table) -> Json:
    """The fields that are the same for everybody who may see the table."""
    now = time.time()
    places = table.state.places if table.state else None
    stand_ins = table.stand_ins
    return {
        "id": table.id,
        "game": table.game,
        "options": table.options,
        "size": table.size,
        "pace": table.pace,
        "turn_seconds": table.turn_seconds,
        "remind_only": table.remind_only,
        "host_starts": table.host_starts,
        "anybody_starts_at": milliseconds(table.timing.anybody_starts or 0) or None,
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
                "face": seat.face,
                "guest": seat.is_guest,
                "link_made": seat.state.link_made,
                "head_start": head_start_of(table.options, number),
                "hints": seat.state.hints,
                "speed": seat.speed or None,
                "place": places[number] if places else None,
                "missed": seat.state.missed,
                "stand_in": number in stand_ins,
                "stood_in": seat.stood_in,
                "left": seat.state.left or None,
                "away_until": _time_to_come(seat.away_until, now),
                "wants_cancel": seat.state.wants_cancel,
                "rating": seat.rating,
                "rating_change": seat.rating_change,
            }
            for number, seat in enumerate(table.seats)
        ],
        "wait": wait_payload(table.wait),
        "paused_until": milliseconds(table.paused_until or 0) or None,
        "waits_until": milliseconds(table.timing.closes or 0) if table.timing.waiting else None,
        "clocks": [
            {
                "seat": clock.seat,
                "started": milliseconds(clock.started),
                "due": milliseconds(clock.due),
                "resumes": _time_to_come(clock.resumes, now),
            }
            for clock in table.timing.clocks
            if clock.expires or not table.has_no_clock
        ],
        "now": milliseconds(now),
    }


def own_part(table: Table, seat: int | None, covered: bool = False) -> Json:
    """The fields that depend on the viewer. `seat` is None for an onlooker.

    While the match is being played, a `covered` seat is shown no card that an onlooker is not.
    """
    cover = _cover(table, seat, covered)
    rules, state = table.rules, table.state
    view = rules.view(state, _eyes(None if cover else seat)) if state else None
    if seat is None:
        return {
            "you": None,
            "cover": None,
            "legal": [],
            "actions": [],
            "view": view,
            "mine": None,
            "rematch": None,
            "call_url": None,
        }
    own, now = table.seats[seat], time.time()
    legal = rules.legal(state, seat) if table.status == "playing" else []
    if legal and (late := too_late(table, seat)):
        legal = [move for move in legal if move not in late]
    return {
        "you": seat,
        "cover": cover,
        "legal": [move for move in legal if move in {LEAVE, *rules.blind_moves}]
        if cover
        else legal,
        "actions": [
            {"action": name, "seat": other, "allowed_from": _time_to_come(start, now)}
            for name, other, start in actions_of(table, seat, now)
        ],
        "view": view,
        "mine": {
            "queued": None if cover else own.state.queued,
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
        "call_url": table.call_url or None,
    }


def wait_payload(wait: Wait | None) -> Json | None:
    if wait is None:
        return None
    return {
        "kind": wait.kind,
        "seats": wait.seats,
        "since": wait.since,
        "next_seat": wait.next_seat,
    }


def socket_message(
    update: Update, public: Json, seat: int | None, since: int, covered: bool = False
) -> Json:
    """The match for one seat or for onlookers, with what followed the revision `since`."""
    knower = None if _cover(update.table, seat, covered) else seat
    return {
        "type": "match",
        **public,
        **own_part(update.table, seat, covered),
        "log": [
            _entry(entry, _eyes(knower))
            for entry in update.log
            if entry.revision > since and entry.only_for in (None, knower)
        ],
        "chat": chat_payload(
            update.table, seat, (line for line in update.chat if line.revision > since)
        ),
        "earlier_log": update.log_cut_at > since,
        "earlier_chat": seat is not None and update.chat_cut_at > since,
    }


def first_message(match_id: str, caller: Caller, *, covered: bool = False) -> Json:
    """The message that a new socket gets. Pages embed it, to draw at once. Raises Refusal."""
    table = read_table(match_id, caller).table
    update = update_since(table)
    seat = table.seat_of(caller.member_id)
    return socket_message(update, public_part(table), seat, update.since, covered)


def chat_payload(table: Table, reader: int | None, lines: Iterable[ChatItem]) -> list[Json]:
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


def _entry(entry: LogItem, eyes: Collection[int]) -> Json:
    return {
        "revision": entry.revision,
        "step": entry.step,
        "at": milliseconds(entry.at),
        "missed": entry.missed,
        "stand_in": entry.stand_in,
        "events": [seen(happened, eyes) for happened in entry.events],
    }


def _cover(table: Table, seat: int | None, covered: bool) -> str | None:
    return table.look_of(seat) if covered and seat is not None else None


def _eyes(seat: int | None) -> tuple[int, ...]:
    return () if seat is None else (seat,)


def _time_to_come(seconds: float | None, now: float) -> int | None:
    return milliseconds(seconds) if seconds and seconds > now else None
