"""Daily deals and duels as a member may see them: results, streaks, and where attempts diverge."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from itertools import zip_longest
from typing import Any, Literal, NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from accounts.blocks import blocked_ids
from accounts.club import club_settings
from accounts.compiled import CallTime, compiled_for_any
from accounts.models import Member
from accounts.name_order import in_name_order
from games.access.matches import checked_id, may_see_attempts
from games.catalog import CATALOG
from games.models import Attempt, Move, SharedDeal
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


class AttemptRow(NamedTuple):
    """A member's line in a deal's results. Without `attempt` it tells only who has played."""

    member: Member
    state: State
    attempt: Attempt | None = None
    place: int | None = None
    words: str = ""

    @property
    def is_rival(self) -> bool:
        """Whether its member has played on fair terms, to the end or not."""
        ended = self.attempt and self.attempt.ended_at and not self.attempt.unranked
        return bool(ended or self.place)


class Parting(NamedTuple):
    """The first move in which another member's attempt differs from the viewer's."""

    number: int
    """The move's number among the member's own moves, from 1."""
    own: str
    theirs: str
    """Both are empty if it was the bots that differed, as they can in an ordinary match."""
    step: int
    """The step in the other's match just before the attempts diverge."""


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


def ranked(deal: SharedDeal) -> list[AttemptRow]:
    """Everybody's result, best first, unfiltered. Use `results_for` to show them to a member."""
    order = CATALOG[deal.game].contest.order
    attempts = deal.attempts.filter(member__is_active=True).select_related("member")
    rows = [row_of(deal, attempt) for attempt in attempts.order_by("ended_at", "pk")]
    finished = [(r.attempt, r) for r in rows if r.attempt and r.attempt.figures]
    scored = [(order(attempt.figures), row) for attempt, row in finished if not attempt.unranked]
    scored.sort(key=lambda pair: pair[0])
    places: dict[tuple[float, ...], int] = {}
    return [
        *(row._replace(place=places.setdefault(key, n)) for n, (key, row) in enumerate(scored, 1)),
        *(row for attempt, row in finished if attempt.unranked),
        *(row for row in rows if row.state != "finished"),
    ]


def row_of(deal: SharedDeal, attempt: Attempt) -> AttemptRow:
    state: State
    if attempt.figures:
        words = CATALOG[deal.game].contest.words(attempt.figures)
        return AttemptRow(attempt.member, "finished", attempt, words=words)
    if attempt.match_id:
        state = "playing" if attempt.is_running else "gave_up"
    else:
        state = "declined" if attempt.declined else "missed" if deal.is_over else "waiting"
    return AttemptRow(attempt.member, state, attempt)


class Results(NamedTuple):
    own: AttemptRow | None
    rows: list[AttemptRow]
    revealed: bool
    """Whether the viewer may see the others' results and cards."""
    finished: int
    """How many have a result."""
    placed: int
    """How many of those are ranked."""
    won: bool
    """Whether the viewer is first for good, and somebody else has played."""


def results_for(deal: SharedDeal, member: Member) -> Results:
    """The results that the member may see.

    Until they may see the cards, a duel shows only who has played, and a daily deal how many.
    """
    revealed, rows = may_see_attempts(deal.pk, member.pk), ranked(deal)
    own = next((row for row in rows if row.member == member), None)
    finished = sum(row.state == "finished" for row in rows)
    placed = sum(row.place is not None for row in rows)
    is_final = deal.is_over and all(row.state != "playing" for row in rows)
    won = is_final and bool(own and own.place == 1) and sum(row.is_rival for row in rows) > 1
    kept_apart = blocked_ids(member.pk)
    rows = [row for row in rows if row.member.pk not in kept_apart]
    if not revealed:
        # Sorted by name, as the ranked order would reveal the results.
        states = {} if deal.day else {row.member: row.state for row in rows}
        rows = [AttemptRow(each, states[each]) for each in in_name_order(states)]
    return Results(own, rows, revealed, finished, placed, won)


def partings(deal: SharedDeal, own_id: str, other_ids: Sequence[str]) -> dict[str, Parting]:
    """Where each other match first differs from `own_id`, by id. Identical ones are omitted."""
    entry = CATALOG[deal.game]
    moves = Move.objects.filter(match__in=[own_id, *other_ids], seat__isnull=False)
    if not entry.rules.has_turns:
        # In a race the bot's moves depend on timing, so only the member's are compared.
        moves = moves.filter(seat=deal.seat)
    paths = defaultdict[str, list[tuple[int | None, str, int]]](list)
    decisions = moves.exclude(move__in=[entry.rules.waive_move, "ready"])
    for match_id, seat, move, step in decisions.values_list("match", "seat", "move", "step"):
        paths[match_id].append((seat, move, step))

    def words(seat: int | None, move: str) -> str:
        if not move:
            return gettext("got no further")
        if seat != deal.seat:  # A bot moved, where the other member challenged.
            return gettext("let it go")
        return gettext("resigned") if move == LEAVE else entry.contest.move_words(move)

    found, played_on = {}, gettext("played on")
    for match_id in other_ids:
        number = 1
        path = paths[match_id]
        ended = (deal.seat, "", path[-1][2] + 1 if path else 1)
        for own, theirs in zip_longest(paths[own_id], path, fillvalue=ended):
            if own[:2] != theirs[:2]:
                said = words(*own[:2]), words(*theirs[:2])
                if deal.seat not in (own[0], theirs[0]):
                    said = "", ""
                elif own[0] != theirs[0] and own[1] in (LEAVE, ""):
                    said = said[0], played_on
                elif own[0] != theirs[0] and theirs[1] in (LEAVE, ""):
                    said = played_on, said[1]
                found[match_id] = Parting(number, *said, theirs[2] - 1)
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


@compiled_for_any
def _days_played(member_id: int) -> QuerySet[Attempt, Any]:
    played = Attempt.objects.filter(member=member_id, figures__isnull=False)
    return played.filter(deal__day__isnull=False).values_list("deal__day")


def open_attempts(member: Member) -> list[OpenAttempt]:
    """Today's attempts, and the duels that the member has yet to begin, soonest deadline first."""
    return [OpenAttempt(*row) for row in _open_attempts(member.pk, today())]


@compiled_for_any
def _open_attempts(member_id: int, day: date) -> QuerySet[Attempt, Any]:
    now = CallTime(timezone.now)
    waits = Q(match=None, declined=False, deal__closed=False, deal__deadline__gt=now)
    attempts = Attempt.objects.filter(Q(deal__day=day) | waits, member=member_id)
    facts = ("deal", "deal__game", "deal__day", "deal__challenger__name", "ended_at")
    return attempts.order_by("deal__deadline").values_list(*facts)


def unfinished_days(member: Member) -> QuerySet[Attempt]:
    """The member's tries at earlier days' deals that are still running."""
    running = member.attempts.filter(deal__day__lt=today(), ended_at=None)
    return running.select_related("deal").order_by("-deal__day", "deal__game")


def attempts_data(member: Member) -> list[Json]:
    """The member's attempts, for their download. Only a finished match's record has the seed."""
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
            "unranked": attempt.unranked or None,
        }
        for attempt in attempts
    ]
