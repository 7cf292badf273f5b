"""The lobby's lists. Each reads only open and running matches, however long the club's history."""

from collections.abc import Collection
from typing import Any, NamedTuple

from django.db.models import Exists, F, Func, IntegerField, OuterRef, Q, QuerySet, Subquery

from accounts.models import Member
from accounts.presence import online_since
from games.catalog import all_games
from games.engine.caller import Caller
from games.models import Invitation, Match, Pace, Seat, Status
from games.queries.access import listed_for
from games.queries.compiled import Moment, compiled
from games.queries.match_rows import MatchRow, match_row, row_columns
from games.rules.contract import Game
from games.rules.fair_shuffle import commitment

MOST_INVITATIONS = 20
MOST_TO_WATCH = 6


class Wish(NamedTuple):
    """A game and pace that "Play anyone" offers."""

    game: Game[Any]
    pace: Pace
    waiting: int = 0
    commitment: str = ""
    """Of the table where they wait."""


class Invited(NamedTuple):
    match: MatchRow
    by: str | None
    """None if the inviter has since deleted their account."""

    @property
    def pk(self) -> str:
        return self.match.id


def wishes(member: Member, kept_apart: Collection[int]) -> list[Wish]:
    tables: dict[tuple[str, str, str], set[int]] = {}
    for game, pace, seed, sitter in _seeking():
        tables.setdefault((game, pace, seed), set()).add(sitter)
    oldest: dict[tuple[str, str], tuple[int, str]] = {}
    for (game, pace, seed), sitters in tables.items():
        if sitters.isdisjoint(kept_apart):
            oldest.setdefault((game, pace), (len(sitters - {member.pk}), commitment(seed)))
    return [
        Wish(rules, pace, *oldest.get((rules.key, pace), (0, "")))
        for pace in Pace
        for rules in all_games()
        if rules.has_turns or pace == Pace.LIVE
    ]


@compiled
def _seeking() -> QuerySet[Seat, Any]:
    present = Q(match__pace=Pace.CORRESPONDENCE) | Q(member__last_seen_at__gte=Moment(online_since))
    seats = Seat.objects.filter(present, match__status=Status.OPEN, match__quick__isnull=False)
    return seats.order_by("match__created_at").values_list(
        "match__game", "match__pace", "match__seed", "member"
    )


def open_tables(
    caller: Caller, kept_apart: Collection[int], shown: Collection[str], start: int, stop: int
) -> list[MatchRow]:
    """Those that the viewer could join, newest first, but for the ids that are `shown` already."""
    return [match_row(columns) for columns in _open(caller, kept_apart, shown, start, stop)]


@compiled
def _open(
    caller: Caller, kept_apart: Collection[int], shown: Collection[str], start: int, stop: int
) -> QuerySet[Match, Any]:
    tables = _of_others(caller, kept_apart).filter(status=Status.OPEN).exclude(pk__in=shown)
    if caller.is_guest:
        tables = tables.filter(rated=False)
    # A rematch keeps a seat for each player who has not answered, and so does a challenge.
    unanswered = Invitation.objects.filter(match=OuterRef("pk"), accepted=None)
    kept = unanswered.filter(Q(keeps_seat=True) | ~Q(match__rematch_of_id=""))
    free = tables.alias(spoken_for=_count(_seats()) + _count(kept)).filter(
        Q(spoken_for__lt=F("size")) | Exists(unanswered.filter(member=caller.member_id or 0))
    )
    return free.values_list(*row_columns())[start:stop]


def matches_to_watch(caller: Caller, kept_apart: Collection[int]) -> list[MatchRow]:
    """Running matches to watch.

    A match against bots can be idle for a week, so it is listed only while its member is online.
    """
    return [match_row(columns) for columns in _to_watch(caller, kept_apart)]


@compiled
def _to_watch(caller: Caller, kept_apart: Collection[int]) -> QuerySet[Match, Any]:
    people = _seats().filter(member__isnull=False)
    another = Seat.objects.filter(match=OuterRef("match"), member__gt=OuterRef("member"))
    online = Q(member__last_seen_at__gte=Moment(online_since))
    lively = Exists(people.filter(Exists(another) | online))
    running = _of_others(caller, kept_apart).filter(lively, status=Status.PLAYING)
    return running.values_list(*row_columns())[:MOST_TO_WATCH]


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


def _of_others(caller: Caller, kept_apart: Collection[int]) -> QuerySet[Match]:
    left_out = {caller.member_id, *kept_apart} if caller.member_id else ()
    return _without(left_out).filter(listed_for(caller))


def _count(rows: QuerySet[Any]) -> Subquery:
    return Subquery(rows.order_by().values(count=Func("pk", function="count")), IntegerField())


def _without(member_ids: Collection[int]) -> QuerySet[Match]:
    matches = Match.objects.exclude(Exists(_seats().filter(member__in=member_ids)))
    return matches.order_by("-created_at", "pk")


def _seats() -> QuerySet[Seat]:
    # Without `ended_at`, PostgreSQL may read all of a member's history to find these.
    return Seat.objects.filter(match=OuterRef("pk"), ended_at=None)
