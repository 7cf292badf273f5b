"""A member's running matches, which of them wait for the member, and which ended unseen."""

from collections.abc import Collection
from datetime import date, datetime, timedelta
from math import inf
from typing import Any, NamedTuple

from django.db.models import Count, Exists, F, FloatField, Func, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone
from django.utils.translation import gettext, pgettext

from accounts.compiled import CallTime, compiled, compiled_for_any
from accounts.models import Member
from accounts.prepared import prepared
from games.deals.standings import today
from games.engine.reading import running_seats
from games.engine.table import SeatState
from games.engine.time.timing import Timing, as_datetime
from games.lists.match_rows import MatchRow, RowMember, match_row, row_columns
from games.lobby.glance import glance, last_move_events
from games.models import ChatLine, Move, Pace, Seat, Status

ENDED_SHOWN_FOR = timedelta(days=14)
MOST_ENDED = 10
# In SQL, as every load of the lobby runs it, and a feed does so for hundreds of members at once.
_STAMPS = """
    SELECT member_id, left(md5(string_agg(fact, ' ' ORDER BY fact)), 12),
        count(*) FILTER (WHERE waits)
    FROM (
        SELECT s.member_id, concat(m.id, ':', m.revision), s.member_id = ANY(m.awaited)
        FROM games_seat s JOIN games_match m ON m.id = s.match_id
        WHERE s.member_id = ANY(%(members)s) AND s.ended_at IS NULL
      UNION ALL
        SELECT i.member_id, concat(m.id, '?', m.revision), false
        FROM games_invitation i JOIN games_match m ON m.id = i.match_id
        WHERE i.member_id = ANY(%(members)s) AND i.accepted IS NULL AND m.status = 'open'
      UNION ALL
        SELECT a.member_id, concat(d.id, a.match_id, a.declined, a.ended_at IS NULL), false
        FROM games_attempt a JOIN games_shareddeal d ON d.id = a.deal_id
        WHERE a.member_id = ANY(%(members)s)
            AND (d.day = %(today)s OR (NOT d.closed AND d.deadline > %(now)s))
      UNION ALL
        SELECT staff.id, concat('asks ', r.member_id), false
        FROM accounts_member staff, accounts_linkrequest r
        WHERE staff.id = ANY(%(members)s) AND staff.is_staff
    ) AS facts (member_id, fact, waits)
    GROUP BY member_id
"""


class Running(NamedTuple):
    match: MatchRow
    seat: int
    waits: bool
    """Whether the match waits for this member."""
    due: datetime | None
    """The member's own deadline."""
    unread: int
    """The number of unread chat lines."""
    glance: list[str]
    """Its occasion, the deal, the score and the last move, in words."""
    awaited: list[RowMember]
    stand_in: bool
    """Whether the stand-in has this member's seat."""


class _OwnDeadline(Func):
    """For a query of seats: what `_due` gives, but NULL for no clock. It takes timing and seat."""

    arg_joiner = ", '$.clocks[*] ? (@.seat == $seat).due', jsonb_build_object('seat', "
    template = "jsonb_path_query_first(%(expressions)s))::float8"
    output_field = FloatField()


def running_matches(member: Member, most: int | None = None) -> list[Running]:
    """The member's running matches. Those that wait for them come first, by soonest deadline."""
    running = []
    rows = _running(member.pk, most)
    for seat, stored, states, awaited, unread, snapshot, last_move, *rest in rows:
        deal_id, day, tried_from, *columns = rest
        timing = Timing.load(stored)
        is_paused = bool(timing.paused_until)
        match, due, waits = match_row(columns), _due(timing, seat), member.pk in awaited
        has_no_clock = match.remind_only and match.pace == Pace.LIVE
        deadline = None if due == inf or has_no_clock or is_paused else as_datetime(due)
        state = SeatState(**states[seat]) if seat < len(states) else SeatState()
        stand_in = state.stand_in and not state.place
        # The snapshot and the events hold hidden cards, so only `glance` gets them.
        facts = [*_occasion(deal_id, day, tried_from), *glance(match, seat, snapshot, last_move)]
        facts += [gettext("The match is paused.")] * is_paused
        sitters = [each.member for each in match.seats if each.member and each.member.pk in awaited]
        running.append(Running(match, seat, waits, deadline, unread or 0, facts, sitters, stand_in))
    return running


def _occasion(deal_id: str | None, day: date | None, tried_from: str) -> list[str]:
    """What tells these private matches against bots apart."""
    if deal_id:
        return [gettext("Daily deal") if day else gettext("Duel")]
    return [pgettext("a position", "Try again")] if tried_from else []


def own_stamps(member_ids: Collection[int]) -> dict[int, tuple[str, int]]:
    """By member: a text that changes with their own part of the lobby, and their turn count."""
    values = {"members": list(member_ids), "today": today(), "now": timezone.now()}
    found = {member_id: (stamp, turns) for member_id, stamp, turns in prepared(_STAMPS, values)}
    return dict.fromkeys(member_ids, ("", 0)) | found


def match_counts(member_id: int) -> tuple[int, int]:
    """How many matches the member has running, and how many of them wait for the member."""
    counts: list[tuple[int, int]] = _counts(member_id)
    return counts[0] if counts else (0, 0)


@compiled_for_any
def _counts(member_id: int) -> QuerySet[Seat, Any]:
    seats = running_seats(member_id).order_by().values("member")
    waiting = Count("pk", filter=Q(match__awaited__contains=[member_id]))
    return seats.annotate(running=Count("pk"), waiting=waiting).values_list("running", "waiting")


@compiled
def _running(member_id: int, most: int | None) -> QuerySet[Seat, Any]:
    waits = Q(match__awaited__contains=[member_id])
    seats = running_seats(member_id).alias(waits=waits, due=_OwnDeadline("match__timing", "number"))
    seats = seats.order_by("-waits", "due", "pk")
    unread = (
        ChatLine.objects.filter(match=OuterRef("match"), revision__gt=OuterRef("chat_seen"))
        .exclude(member=member_id)
        .exclude(hidden_from__contains=[member_id])
        .order_by()
        .values("match")
        .annotate(lines=Count("pk"))
    )
    # PostgreSQL works out the subqueries after the limit, so only for the rows that are shown.
    rows = seats.values_list(
        "number",
        "match__timing",
        "match__seat_states",
        "match__awaited",
        Subquery(unread.values("lines")),
        "match__snapshot",
        last_move_events(),
        "match__attempt__deal",
        "match__attempt__deal__day",
        "match__tried_from",
        *row_columns("match__"),
    )
    return rows[:most]


def ended_unseen(member: Member) -> list[MatchRow]:
    """Correspondence matches that have ended since the member last looked, latest first."""
    return [match_row(columns) for columns in _ended_unseen(member.pk)]


@compiled_for_any
def _ended_unseen(member_id: int) -> QuerySet[Seat, Any]:
    # Not by the match's own revision, which a rematch or a line of chat raises after the end.
    later_move = Exists(Move.objects.filter(match=OuterRef("match"), revision__gt=OuterRef("seen")))
    cancelled = Q(match__status=Status.CANCELLED, match__revision__gt=F("seen"))
    lately = CallTime(lambda: timezone.now() - ENDED_SHOWN_FOR)
    seats = Seat.objects.filter(member=member_id, ended_at__gt=lately).filter(
        later_move | cancelled, match__pace=Pace.CORRESPONDENCE
    )
    return seats.order_by("-ended_at").values_list(*row_columns("match__"))[:MOST_ENDED]


def waiting_ids(member_id: int) -> list[str]:
    """The matches that wait for the member, by soonest deadline."""
    rows = sorted(_waiting(member_id), key=lambda row: _due(Timing.load(row[1]), row[2]))
    return [row[0] for row in rows]


@compiled_for_any
def _waiting(member_id: int) -> QuerySet[Seat, Any]:
    seats = running_seats(member_id).filter(match__awaited__contains=[member_id])
    return seats.values_list("match_id", "match__timing", "number")


def _due(timing: Timing, seat: int) -> float:
    clock = timing.clock_of(seat)
    return clock.due if clock else inf
