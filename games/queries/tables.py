"""Reads a table in one round trip. With actions/saving.py, the only SQL on the move path."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Any, NamedTuple

import orjson
import psycopg
from django.db import connection

from games.encoding import as_json
from games.models import Match
from games.queries.access import checked_id, may_see
from games.refusals import Refusal
from games.rules import GAMES
from games.table.player import Player
from games.table.seats import SeatState, TableSeat
from games.table.table import Table
from games.table.timing import Timing

_COLUMNS = ", ".join(
    field.name
    for field in fields(Table)
    if field.name not in ("due_at", "state", "timing", "seats")
)

# Whether the row `player`, which has the fields of Player, is still signed in.
SIGNED_IN = """
    EXISTS (SELECT FROM accounts_member WHERE id = player.member_id AND is_active
            AND password = coalesce(player.password, password))
    AND (player.token_id IS NULL OR EXISTS (
        SELECT FROM accounts_apitoken WHERE id = player.token_id))
    AND (player.session_key IS NULL OR EXISTS (
        SELECT FROM django_session WHERE session_key = player.session_key AND expire_date > now()))
"""

PLAYER = """
    (VALUES (
        %(member_id)s::bigint, %(token_id)s::bigint, %(session_key)s::text, %(password)s::text
    )) AS player (member_id, token_id, session_key, password)
"""
NOBODY = Player(0)

_READ = f"""
    SELECT json_build_array(
        {SIGNED_IN},
        (SELECT move FROM games_move JOIN games_seat USING (match_id)
         WHERE key = %(key)s AND key <> '' AND match_id = m.id
         AND seat = number AND member_id = player.member_id),
        (SELECT json_agg(json_build_array(
             s.member_id, CASE WHEN u.deleted_at IS NULL THEN u.name END, s.bot, s.speed, s.entropy,
             date_part('epoch', u.away_until), s.seen, s.chat_seen, s.rating, s.rating_change
         ) ORDER BY s.number)
         FROM games_seat s LEFT JOIN accounts_member u ON u.id = s.member_id
         WHERE s.match_id = m.id),
        seat_states, snapshot, timing, {_COLUMNS}, date_part('epoch', due_at)
    )::text
    FROM games_match m, {PLAYER}
    WHERE m.id = %(id)s
"""

_STILL_SIGNED_IN = f"""
    SELECT {SIGNED_IN}
    FROM ROWS FROM (json_to_recordset(%(players)s::json)
        AS (member_id bigint, token_id bigint, session_key text, password text)
    ) WITH ORDINALITY AS player
    ORDER BY ordinality
"""


class Reading(NamedTuple):
    table: Table
    keyed_move: str | None
    """The move that the player has already made with this key."""


def prepared(sql: str, values: Mapping[str, object]) -> list[tuple[Any, ...]]:
    """Runs on Django's connection, whose own cursors would have it planned anew each time."""
    connection.ensure_connection()
    with connection.wrap_database_errors, psycopg.Cursor(connection.connection) as cursor:
        return cursor.execute(sql.encode(), values, prepare=True).fetchall()


def read_table(match_id: str, player: Player | None = None, key: str = "") -> Reading:
    """With a player, raises Refusal unless they are signed in and may see the table."""
    values = {**(player or NOBODY)._asdict(), "id": checked_id(match_id), "key": key}
    rows = prepared(_READ, values)
    if not rows:
        raise Refusal("not_found")
    signed_in, keyed_move, seats, seat_states, snapshot, timing, *columns = orjson.loads(rows[0][0])
    table = Table(*columns, state=None, timing=Timing.load(timing), seats=[])  # type: ignore[misc]
    table.seats = [TableSeat(*seat) for seat in seats or ()]
    for seat, state in zip(table.seats, seat_states, strict=False):
        seat.state = SeatState(**state)
    if snapshot is not None:
        table.state = GAMES[table.game].load(snapshot)
    if player is not None:
        if not signed_in:
            raise Refusal("signed_out")
        check_visible(table, player.member_id)
    return Reading(table, keyed_move)


def is_visible(table: Table, member_id: int | None) -> bool:
    seated = table.seat_of(member_id) is not None
    return may_see(table.visibility, table.status, signed_in=member_id is not None, seated=seated)


def check_visible(table: Table, member_id: int | None) -> None:
    if not is_visible(table, member_id):
        raise Refusal("not_found")


def visible_table(match_id: str, member_id: int | None) -> Table:
    table = read_table(match_id).table
    check_visible(table, member_id)
    return table


def revisions_of(match_ids: list[str]) -> dict[str, int]:
    return dict(Match.objects.filter(pk__in=match_ids).values_list("pk", "revision"))


def signed_out(players: Sequence[Player]) -> set[Player]:
    rows = prepared(_STILL_SIGNED_IN, {"players": as_json([p._asdict() for p in players])})
    return {player for player, (signed_in,) in zip(players, rows, strict=True) if not signed_in}
