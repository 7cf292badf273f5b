"""Reads a table in one round trip."""

import re
import time
from dataclasses import fields
from typing import Any, NamedTuple

import orjson
from django.db.models import QuerySet

from accounts.models import Member
from accounts.prepared import prepared
from games.engine.attendance import absent_seats, keeping_others_waiting
from games.engine.caller import Caller
from games.engine.deal_secrecy import may_see_attempts
from games.engine.encoding import as_json
from games.engine.outages import time_lost
from games.engine.table import SeatState, Table, TableSeat, may_see
from games.engine.timing import Timing
from games.models import Seat, Visibility
from games.refusals import Refusal
from games.rules import GAMES

_COLUMNS = ", ".join(
    f"'{field.name}', {field.name}"
    for field in fields(Table)
    if field.name not in ("due_at", "state", "timing", "seats")
)

# Whether the row `caller`, which has the fields of Caller, is still signed in.
SIGNED_IN = """
    EXISTS (SELECT FROM accounts_member WHERE id = caller.member_id AND is_active
            AND password = coalesce(caller.password, password))
    AND (caller.token_id IS NULL OR EXISTS (
        SELECT FROM accounts_apitoken WHERE id = caller.token_id))
    AND (caller.session_key IS NULL OR EXISTS (
        SELECT FROM django_session WHERE session_key = caller.session_key AND expire_date > now()))
"""

CALLER_COLUMNS = "member_id bigint, token_id bigint, session_key text, password text"
NOBODY = Caller(0)
"""The caller for what the club does by itself, such as a timeout."""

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
                    s.rating, s.rating_change,
                    CASE WHEN u.deleted_at IS NULL THEN u.name END AS name,
                    coalesce(u.is_guest, false) AS is_guest,
                    date_part('epoch', u.away_until) AS away_until
            ) AS seat
            WHERE s.match_id = m.id),
        'seat_states', seat_states, 'snapshot', snapshot, 'timing', timing,
        'columns', json_build_object({_COLUMNS}, 'due_at', date_part('epoch', due_at))
    )::text
    FROM games_match m, json_to_record(%(caller)s::json) AS caller ({CALLER_COLUMNS})
    WHERE m.id = %(id)s
"""


class Reading(NamedTuple):
    table: Table
    keyed_move: str | None
    """The move that the player has already made with this key."""
    signed_in: bool


def read_table(match_id: str, caller: Caller | None = None, key: str = "") -> Reading:
    """With a caller, raises Refusal unless they are signed in and may see the table."""
    reading = reading_from(prepared(READ, asking_for(match_id, caller, key)))
    add_waiting_facts(reading.table)
    if caller is not None:
        if not reading.signed_in:
            raise Refusal("signed_out")
        check_visible(reading.table, caller.member_id)
    return reading


def asking_for(match_id: str, caller: Caller | None = None, key: str = "") -> dict[str, str]:
    """The values for READ."""
    return {"caller": as_json((caller or NOBODY)._asdict()), "id": checked_id(match_id), "key": key}


def reading_from(rows: list[tuple[Any, ...]]) -> Reading:
    if not rows:
        raise Refusal("not_found")
    row = orjson.loads(rows[0][0])
    seats = [TableSeat(**seat) for seat in row["seats"] or ()]
    table = Table(**row["columns"], state=None, timing=Timing.load(row["timing"]), seats=seats)
    for seat, state in zip(seats, row["seat_states"], strict=False):
        seat.state = SeatState(**state)
    if row["snapshot"] is not None:
        table.state = GAMES[table.game].load(row["snapshot"])
    return Reading(table, row["keyed_move"], row["signed_in"])


def has_waiting_facts(table: Table) -> bool:
    now = time.time()
    return bool(table.silent_since(now) or keeping_others_waiting(table, now))


def add_waiting_facts(table: Table) -> None:
    """Read with the table, as its actions are listed where no query can be made."""
    for number, since in table.silent_since(now := time.time()).items():
        table.seats[number].silence_excused = time_lost(since, now)
    for number in absent_seats(table, now):
        table.seats[number].is_absent = True


def is_visible(table: Table, caller: Caller) -> bool:
    seated = table.seat_of(caller.member_id) is not None
    return may_see(table.visibility, table.status, signed_in=caller.is_member, seated=seated)


def check_visible(table: Table, member_id: int | None) -> None:
    # Being a guest matters only to an onlooker at a members-only table, so a move makes no query.
    is_guest = (
        table.visibility == Visibility.MEMBERS
        and table.seat_of(member_id) is None
        and Member.objects.filter(pk=member_id or 0, is_guest=True).exists()
    )
    visible = is_visible(table, Caller(member_id, is_guest=is_guest))
    if not (visible or may_see_attempts(table.shared_deal_id, member_id)):
        raise Refusal("not_found")


def visible_table(match_id: str, member_id: int | None) -> Table:
    table = read_table(match_id).table
    check_visible(table, member_id)
    return table


def checked_id(match_id: str) -> str:
    """An id as a phone may have capitalised it. Raises Refusal if no match can have it."""
    if not re.fullmatch("[0-9A-Za-z]{1,12}", match_id):
        raise Refusal("not_found")
    return match_id.lower()


def running_seats(member_id: int) -> QuerySet[Seat]:
    """The member's seats in running matches and at open tables."""
    return Seat.objects.filter(member_id=member_id, ended_at=None).order_by("pk")
