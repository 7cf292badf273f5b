"""Daily deals and duels as a member may see them: results, streaks, and where two tries part."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import Any, Literal, NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from accounts.blocks import blocked_ids
from accounts.club import club_settings
from accounts.models import Member
from games.catalog import CATALOG
from games.engine.deal_secrecy import may_see_attempts
from games.engine.reading import checked_id
from games.models import Attempt, Move, SharedDeal
from games.queries.compiled import Moment, compiled
from games.refusals import Refusal
from games.rules.events import Json
from games.rules.notation import LEAVE

DAY = timedelta(days=1)

State = Literal["waiting", "declined", "missed", "playing", "gave_up", "finished"]


class OpenAttempt(NamedTuple):
    deal_id: str
    game: str
    day: date | None
    """None for a duel."""
    challenger: str | None
    ended_at: datetime | None

    @property
    def game_name(self) -> str:
        return CATALOG[self.game].rules.name


class Row(NamedTuple):
    """A member's line in a deal's results. Without `attempt` it tells only who has played."""

    member: Member
    state: State
    attempt: Attempt | None = None
    place: int | None = None
    words: str = ""


class Parting(NamedTuple):
    """The first move in which another's try differs from one's own."""

    number: int
    """Among the member's own moves, from 1."""
    own: str
    theirs: str
    step: int
    """In the other's match, just before they part."""


def today() -> date:
    return timezone.localdate(timezone=club_settings().zone)


def own_duel(duel_id: str, member: Member) -> SharedDeal:
    """Raises Refusal, the same one whether the duel is somebody else's or does not exist."""
    try:
        return duels_of(member).get(pk=checked_id(duel_id))
    except (Refusal, SharedDeal.DoesNotExist):
        raise Refusal("no_such_deal") from None


def duels_of(member: Member) -> QuerySet[SharedDeal]:
    duels = SharedDeal.objects.filter(day=None, attempts__member=member)
    return duels.select_related("challenger").order_by("closed", "-created_at")


def ranked(deal: SharedDeal) -> list[Row]:
    """Everybody's result, best first. `results_for` is for showing it to somebody."""
    order = CATALOG[deal.game].contest.order
    attempts = deal.attempts.filter(member__is_active=True).select_related("member")
    rows = [row_of(deal, attempt) for attempt in attempts.order_by("ended_at", "pk")]
    scored = [(order(r.attempt.figures), r) for r in rows if r.attempt and r.attempt.figures]
    scored.sort(key=lambda pair: pair[0])
    places: dict[tuple[float, ...], int] = {}
    return [
        *(row._replace(place=places.setdefault(key, n)) for n, (key, row) in enumerate(scored, 1)),
        *(row for row in rows if row.state != "finished"),
    ]


def row_of(deal: SharedDeal, attempt: Attempt) -> Row:
    state: State
    if attempt.figures:
        words = CATALOG[deal.game].contest.words(attempt.figures)
        return Row(attempt.member, "finished", attempt, words=words)
    if attempt.match_id:
        state = "playing" if attempt.is_running else "gave_up"
    else:
        state = "declined" if attempt.declined else "missed" if deal.is_over else "waiting"
    return Row(attempt.member, state, attempt)


class Results(NamedTuple):
    own: Row | None
    rows: list[Row]
    revealed: bool
    """Whether the viewer may see the others' results and cards."""
    finished: int
    """How many have a result."""


def results_for(deal: SharedDeal, member: Member) -> Results:
    """Until the member may see the cards: of a duel only who has played, and else how many."""
    revealed, rows = may_see_attempts(deal.pk, member.pk), ranked(deal)
    own = next((row for row in rows if row.member == member), None)
    finished = sum(row.state == "finished" for row in rows)
    kept_apart = blocked_ids(member.pk)
    rows = [row for row in rows if row.member.pk not in kept_apart]
    if not revealed:
        # In the order of their names, since that of their results would tell them.
        by_name = sorted(rows, key=lambda row: row.member.name.casefold())
        rows = [] if deal.day else [Row(row.member, row.state) for row in by_name]
    return Results(own, rows, revealed, finished)


def partings(deal: SharedDeal, own_id: str, other_ids: Sequence[str]) -> dict[str, Parting]:
    """By match. One that was played just as `own_id` was is left out."""
    entry = CATALOG[deal.game]
    moves = Move.objects.filter(match__in=[own_id, *other_ids], seat__isnull=False)
    if not entry.rules.has_turns:
        # In a race, the bot's moves fall where time puts them.
        moves = moves.filter(seat=deal.seat)
    paths = defaultdict[str, list[tuple[int | None, str, int]]](list)
    decisions = moves.exclude(move__in=[entry.rules.waive_move, "ready"])
    for match_id, seat, move, step in decisions.values_list("match", "seat", "move", "step"):
        paths[match_id].append((seat, move, step))

    def words(seat: int | None, move: str) -> str:
        if seat != deal.seat:
            return gettext("waited")
        return gettext("resigned") if move == LEAVE else entry.contest.move_words(move)

    found = {}
    for match_id in other_ids:
        number = 1
        for own, theirs in zip(paths[own_id], paths[match_id], strict=False):
            if own[:2] != theirs[:2]:
                found[match_id] = Parting(
                    number, words(*own[:2]), words(*theirs[:2]), theirs[2] - 1
                )
                break
            number += own[0] == deal.seat
    return found


def streak(member: Member) -> int:
    """The days in a row, up to today or yesterday, with a daily deal played to its end."""
    days = {day for (day,) in _days_played(member.pk)}
    day, count = today(), 0
    if day not in days:
        day -= DAY
    while day in days:
        day, count = day - DAY, count + 1
    return count


@compiled
def _days_played(member_id: int) -> QuerySet[Attempt, Any]:
    played = Attempt.objects.filter(member=member_id, figures__isnull=False)
    return played.filter(deal__day__isnull=False).values_list("deal__day")


def open_attempts(member: Member) -> list[OpenAttempt]:
    """Today's tries, and the duels that the member has yet to begin, soonest deadline first."""
    return [OpenAttempt(*row) for row in _open_attempts(member.pk, today())]


@compiled
def _open_attempts(member_id: int, day: date) -> QuerySet[Attempt, Any]:
    now = Moment(timezone.now)
    waits = Q(match=None, declined=False, deal__closed=False, deal__deadline__gt=now)
    attempts = Attempt.objects.filter(Q(deal__day=day) | waits, member=member_id)
    facts = ("deal", "deal__game", "deal__day", "deal__challenger__name", "ended_at")
    return attempts.order_by("deal__deadline").values_list(*facts)


def attempts_data(member: Member) -> list[Json]:
    """For the member's download. A deal's seed is only in the record of a finished match."""
    attempts = member.attempts.select_related("deal__challenger").order_by("pk")
    return [
        {
            "game": attempt.deal.game,
            "day": attempt.deal.day,
            "duel": None if attempt.deal.day else attempt.deal_id,
            "challenger": attempt.deal.challenger and str(attempt.deal.challenger),
            "declined": attempt.declined,
            "match": attempt.match_id,
            "result": attempt.figures,
        }
        for attempt in attempts
    ]
