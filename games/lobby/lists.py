"""The lobby's lists. Each reads only open and running matches, however long the club's history."""

from collections.abc import Collection, Iterable, Iterator
from datetime import datetime
from itertools import islice
from typing import Any, NamedTuple

from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import Exists, F, Func, IntegerField, OuterRef, Q, QuerySet, Subquery, Window
from django.db.models.functions import RowNumber

from accounts.compiled import CallTime, compiled
from accounts.models import Member
from accounts.presence import online_since
from games.access.caller import Caller
from games.access.matches import listed_for
from games.catalog import all_games
from games.lists.match_rows import MatchRow, match_row, row_columns
from games.models import Invitation, Match, Pace, Seat, Status
from games.rules.contract import Game

MOST_INVITATIONS = 20
MOST_TO_WATCH = 6
TABLES_FOR_VISITORS = 6
# How many are read, to be cut down for each reader.
MOST_TABLES = 200
MOST_RUNNING = 60
# No member has the id 0.
ANY_MEMBER, ANY_GUEST = Caller(0), Caller(0, is_guest=True)


class OpenTable(NamedTuple):
    id: str
    game: str
    pace: str
    host: str
    host_seen_at: datetime | None
    created_at: datetime
    rated: bool
    options: dict[str, Any]
    rematch_of_id: str
    seed: str
    free_seats: int
    sitters: list[int]
    invited: list[int]
    """Those who have not answered."""
    removed: list[int]

    def has_seat_for(self, member_id: int, kept_apart: Collection[int]) -> bool:
        if member_id in self.sitters or member_id in self.removed:
            return False
        if kept_apart and any(each in kept_apart for each in self.sitters):
            return False
        return self.free_seats > 0 or member_id in self.invited


class PlayAnyoneOffer(NamedTuple):
    """A game and pace that "Play anyone" offers."""

    game: Game[Any]
    pace: Pace
    waiting: int = 0


class Invited(NamedTuple):
    match: MatchRow
    by: str | None
    """None if the inviter has since deleted their account."""

    @property
    def pk(self) -> str:
        return self.match.id


def wishes(member: Member, kept_apart: Collection[int]) -> list[PlayAnyoneOffer]:
    tables: dict[tuple[str, str, str], set[int]] = {}
    for game, pace, match_id, sitter in _seeking():
        tables.setdefault((game, pace, match_id), set()).add(sitter)
    oldest: dict[tuple[str, str], int] = {}
    for (game, pace, _), sitters in tables.items():
        if sitters.isdisjoint(kept_apart):
            oldest.setdefault((game, pace), len(sitters - {member.pk}))
    return [
        PlayAnyoneOffer(rules, pace, oldest.get((rules.key, pace), 0))
        for pace in Pace
        for rules in all_games()
        if rules.has_turns or pace == Pace.LIVE
    ]


@compiled
def _seeking() -> QuerySet[Seat, Any]:
    present = Q(match__pace=Pace.CORRESPONDENCE) | Q(
        member__last_seen_at__gte=CallTime(online_since)
    )
    seats = Seat.objects.filter(present, match__status=Status.OPEN, match__quick__isnull=False)
    return seats.order_by("match__created_at").values_list(
        "match__game", "match__pace", "match", "member"
    )


def stranger_like(caller: Caller) -> Caller:
    """A caller who is shown the same lists, but has no tables and no blocks."""
    return ANY_MEMBER if caller.is_member else ANY_GUEST if caller.is_guest else Caller()


def open_tables(stranger: Caller) -> list[OpenTable]:
    """Every host's newest table, newest first, then every host's second newest, and so on."""
    return [OpenTable._make(columns) for columns in _open(stranger)]


@compiled
def _open(stranger: Caller) -> QuerySet[Match, Any]:
    tables = Match.objects.filter(listed_for(stranger), status=Status.OPEN)
    if stranger.is_guest:
        tables = tables.filter(rated=False)
    invitations = Invitation.objects.filter(match=OuterRef("pk"))
    unanswered = invitations.filter(accepted=None)
    # A rematch keeps a seat for each player who has not answered, and so does a challenge.
    kept = unanswered.filter(Q(keeps_seat=True) | ~Q(match__rematch_of_id=""))
    turn = Window(RowNumber(), partition_by="host", order_by=("-created_at", "pk"))
    return tables.order_by(turn, "-created_at", "pk").values_list(
        *("pk", "game", "pace", "host__name", "host__last_seen_at", "created_at", "rated"),
        *("options", "rematch_of_id", "seed"),
        F("size") - _count(_seats()) - _count(kept),
        _sitters(),
        ArraySubquery(unanswered.values("member")),
        ArraySubquery(invitations.filter(removed=True).values("member")),
    )[:MOST_TABLES]


def joinable(
    tables: Iterable[OpenTable], member_id: int, kept_apart: Collection[int]
) -> Iterator[str]:
    """The ids of the tables to list. One to which the member is invited is shown as that."""
    return (
        table.id
        for table in tables
        if table.has_seat_for(member_id, kept_apart) and member_id not in table.invited
    )


@compiled
def running_matches(stranger: Caller) -> QuerySet[Match, Any]:
    """The newest matches to watch, each as its id and its members.

    A match against bots can be idle for a week, so it is listed only while its member is online.
    """
    people = _seats().filter(member__isnull=False)
    another = Seat.objects.filter(match=OuterRef("match"), member__gt=OuterRef("member"))
    online = Q(member__last_seen_at__gte=CallTime(online_since))
    lively = Exists(people.filter(Exists(another) | online))
    running = Match.objects.filter(listed_for(stranger), lively, status=Status.PLAYING)
    return running.order_by("-created_at", "pk").values_list("pk", _sitters())[:MOST_RUNNING]


def to_watch(
    running: Iterable[tuple[str, list[int]]], member_id: int, kept_apart: Collection[int]
) -> list[str]:
    left_out = {member_id, *kept_apart}
    return list(islice((pk for pk, sat in running if left_out.isdisjoint(sat)), MOST_TO_WATCH))


def rows_of(stranger: Caller, ids: Collection[str]) -> dict[str, MatchRow]:
    """By id, for those that are still listed."""
    return {columns[0]: match_row(columns) for columns in _rows(stranger, set(ids))}


@compiled
def _rows(stranger: Caller, ids: Collection[str]) -> QuerySet[Match, Any]:
    return Match.objects.filter(listed_for(stranger), pk__in=ids).values_list(*row_columns())


def for_visitors() -> tuple[list[MatchRow], list[MatchRow]]:
    """The front page's open tables, and its matches to watch."""
    visitor = Caller()
    tables = list(islice(joinable(open_tables(visitor), 0, ()), TABLES_FOR_VISITORS))
    watched = to_watch(running_matches(visitor), 0, ())
    rows = rows_of(visitor, tables + watched)
    return [rows[pk] for pk in tables if pk in rows], [rows[pk] for pk in watched if pk in rows]


def invitations_to(member: Member, kept_apart: Collection[int]) -> list[Invited]:
    """The open tables to which the member is invited."""
    return [Invited(match_row(columns), by) for by, *columns in _invited(member.pk, kept_apart)]


@compiled
def _invited(member_id: int, kept_apart: Collection[int]) -> QuerySet[Match, Any]:
    asked = Invitation.objects.filter(member=member_id, accepted=None).exclude(by__in=kept_apart)
    inviter = asked.filter(match=OuterRef("pk"), by__deleted_at=None).values("by__name")
    tables = _without({member_id, *kept_apart}).filter(
        status=Status.OPEN, pk__in=asked.values("match")
    )
    return tables.values_list(Subquery(inviter), *row_columns())[:MOST_INVITATIONS]


def _sitters() -> ArraySubquery:
    return ArraySubquery(_seats().exclude(member=None).order_by().values("member"))


def _count(rows: QuerySet[Any]) -> Subquery:
    return Subquery(rows.order_by().values(count=Func("pk", function="count")), IntegerField())


def _without(member_ids: Collection[int]) -> QuerySet[Match]:
    matches = Match.objects.exclude(Exists(_seats().filter(member__in=member_ids)))
    return matches.order_by("-created_at", "pk")


def _seats() -> QuerySet[Seat]:
    # Without `ended_at`, PostgreSQL may read all of a member's history to find these.
    return Seat.objects.filter(match=OuterRef("pk"), ended_at=None)
