"""Reads a table in one round trip."""

import time
from dataclasses import fields
from typing import Any, NamedTuple

import orjson
from django.db.models import QuerySet

from accounts.prepared import prepared
from games.access.caller import CALLER_COLUMNS, NOBODY, SIGNED_IN, Caller
from games.access.matches import check_one_rated_seat, checked_id, hidden_for, may_see
from games.engine.encoding import as_json
from games.engine.table import SeatState, Table, TableSeat
from games.engine.time.attendance import absent_seats, keeping_others_waiting
from games.engine.time.outages import time_lost
from games.engine.time.timing import Timing
from games.models import Seat
from games.refusals import Refusal
from games.rules import GAMES

_COLUMNS = ", ".join(
    f"'{field.name}', {field.name}"
    for field in fields(Table)
    if field.name not in ("due_at", "state", "timing", "seats")
)

READ = f"""
    SELECT json_build_object(
        'signed_in', {SIGNED_IN},
        'keyed_move', (
            SELECT move FROM games_move JOIN games_seat USING (match_id)
            WHERE key = %(key)s AND key <> '' AND match_id = m.id
            AND seat = number AND member_id = caller.member_id),
        'seats', (
            SELECT json_agg(seat ORDER BY s.number)
            FROM games_seat s LEFT JOIN accounts_member u ON u.id = s.member_id, LATERAL (
                SELECT s.member_id, s.bot, s.speed, s.entropy, s.seen, s.chat_seen,
                    s.rating, s.rating_change, s.stood_in,
                    CASE WHEN u.deleted_at IS NULL THEN u.name END AS name,
                    coalesce(u.is_guest, false) AS is_guest,
                    coalesce(u.picked_face, '') AS picked_face,
                    coalesce(u.is_active, true) AS is_active,
                    date_part('epoch', u.away_until) AS away_until
            ) AS seat
            WHERE s.match_id = m.id),
        'seat_states', seat_states, 'snapshot', snapshot, 'timing', timing,
        'columns', json_build_object({_COLUMNS}, 'due_at', date_part('epoch', due_at))
    )::text
    FROM games_match m, json_to_record(%(caller)s::json) AS caller ({CALLER_COLUMNS})
    WHERE m.id = %(id)s
"""


class TableRead(NamedTuple):
    table: Table
    keyed_move: str | None
    """The move that the player has already made with this key."""
    signed_in: bool


def read_table(match_id: str, caller: Caller | None = None, key: str = "") -> TableRead:
    """With a caller, raises Refusal if their sign-in has ended or they may not see the table."""
    reading = reading_from(prepared(READ, asking_for(match_id, caller, key)))
    add_waiting_facts(reading.table)
    if caller is not None:
        table = reading.table
        if caller.member_id and not reading.signed_in:
            raise Refusal("signed_out")
        if not may_see(table, caller, seated=table.seat_of(caller.member_id) is not None):
            raise Refusal("not_found")
        if hidden_for(table.timing.opens):
            raise Refusal("not_begun")
        check_may_play(table, caller)
    return reading


def check_may_play(table: Table, caller: Caller) -> None:
    """Raises Refusal for a player who shares a device with an opponent in a running rated match."""
    if caller.beside and table.wait and table.seat_of(caller.member_id) is not None:
        check_one_rated_seat(table.rated, table.members.values(), caller)


def asking_for(match_id: str, caller: Caller | None = None, key: str = "") -> dict[str, str]:
    """The values for READ."""
    return {"caller": as_json((caller or NOBODY)._asdict()), "id": checked_id(match_id), "key": key}


def reading_from(rows: list[tuple[Any, ...]]) -> TableRead:
    if not rows:
        raise Refusal("not_found")
    row = orjson.loads(rows[0][0])
    seats = [TableSeat(**seat) for seat in row["seats"] or ()]
    table = Table(**row["columns"], state=None, timing=Timing.load(row["timing"]), seats=seats)
    for seat, state in zip(seats, row["seat_states"], strict=False):
        seat.state = SeatState(**state)
    if row["snapshot"] is not None:
        table.state = GAMES[table.game].load(row["snapshot"])
    return TableRead(table, row["keyed_move"], row["signed_in"])


def has_waiting_facts(table: Table) -> bool:
    now = time.time()
    return bool(table.silent_since(now) or keeping_others_waiting(table, now))


def add_waiting_facts(table: Table) -> None:
    """Reads the seats' absences and excused silences now, as listing actions must not query."""
    for number, since in table.silent_since(now := time.time()).items():
        table.seats[number].silence_excused = time_lost(since, now)
    for number in absent_seats(table, now):
        table.seats[number].is_absent = True


def running_seats(member_id: int) -> QuerySet[Seat]:
    """The member's seats in running matches and at open tables."""
    return Seat.objects.filter(member_id=member_id, ended_at=None).order_by("pk")
