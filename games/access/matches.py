"""Who may see a match. Every route asks here.

A guest sees what a visitor sees, and their own tables. In a closed club the two of them see a
match only by its link, and no lists.
"""

import re
import time
from collections.abc import Collection
from typing import Protocol

from django.db.models import F, Func, OuterRef, Q, QuerySet, Subquery, Value
from django.http import Http404, HttpRequest

from accounts.blocks import has_blocked
from accounts.club import club_settings
from accounts.compiled import compiled_for_any
from accounts.models import Member
from games.access.caller import Caller, caller_of
from games.models import (
    Attempt,
    Entrant,
    Invitation,
    Match,
    Seat,
    SharedDeal,
    Status,
    Visibility,
)
from games.models.match import ANYBODY
from games.refusals import Refusal

# No match is dealt this long ahead, so a later time is from before the wall clock stepped back.
MOST_SECONDS_AHEAD = 45


class Watchable(Protocol):
    """A `Match` row, or the engine's `Table`."""

    id: str
    visibility: str
    status: str
    shared_deal_id: str | None
    onlookers: list[int] | None


def may_see(match: Watchable, caller: Caller, *, seated: bool) -> bool:
    """The one rule for who may see a match. It makes a query only if `asks_database` says so.

    A private table is open to whoever has its link, and once it starts to its players alone.
    A screen sees the match that it was let in to, but never a try at a shared deal.
    A match that became a duel is hidden as a try is, until nobody can play its cards.
    """
    if seated:
        return True
    if match.shared_deal_id:
        if may_see_attempts(match.shared_deal_id, caller.member_id):
            return True
        is_listed = match.visibility != Visibility.PRIVATE
        return is_listed and _is_open_to(match, caller) and _is_played_out(match.shared_deal_id)
    if not _is_open_to(match, caller):
        return False
    if _is_new_onlooker(match, caller):
        _note_onlooker(match, caller.member_id or ANYBODY)
    return True


def asks_database(match: Watchable, caller: Caller) -> bool:
    """Whether `may_see` makes a query for this onlooker."""
    return match.shared_deal_id is not None or _is_new_onlooker(match, caller)


def _is_new_onlooker(match: Watchable, caller: Caller) -> bool:
    return match.onlookers is not None and (caller.member_id or ANYBODY) not in match.onlookers


def _note_onlooker(match: Watchable, onlooker: int) -> None:
    """A duel on these cards will not rank whoever has seen them."""
    unnoted = Match.objects.filter(pk=match.id).exclude(onlookers__contains=[onlooker])
    unnoted.update(onlookers=Func(F("onlookers"), Value(onlooker), function="array_append"))
    match.onlookers = [*(match.onlookers or ()), onlooker]


def _is_played_out(deal_id: str) -> bool:
    deal = SharedDeal.objects.defer("seed").get(pk=deal_id)
    if not deal.is_over:
        return False
    close(deal)
    return not deal.attempts.filter(match__isnull=False, ended_at=None).exists()


def is_hidden_for_a_duel(match_id: str, caller: Caller) -> bool:
    """For a match that the caller may not see: whether lists show it to them all the same."""
    try:
        listed = Match.objects.filter(listed_for(caller), pk=checked_id(match_id))
    except Refusal:
        return False
    return listed.exclude(shared_deal=None).exists()


def _is_open_to(match: Watchable, caller: Caller) -> bool:
    if caller.screen_id:
        return caller.screen_at == match.id
    if match.visibility == Visibility.PRIVATE:
        return match.status == Status.OPEN
    return caller.is_member or match.visibility == Visibility.PUBLIC


def hidden_for(opens: float) -> float:
    """The seconds until a match that was dealt ahead may be seen, given its `Timing.opens`."""
    seconds = opens - time.time()
    return seconds if 0 < seconds <= MOST_SECONDS_AHEAD else 0


def check_one_rated_seat(rated: bool, sitters: Collection[int], caller: Caller) -> None:
    """Raises Refusal if somebody else on the caller's device sits at this rated table."""
    if rated and any(other in sitters for other in caller.beside):
        raise Refusal("shared_rated")


def visible_match(match_id: str, caller: Caller, *, early: bool = False) -> Match:
    """Raises Refusal, the same one whether the match is hidden or does not exist.

    With `early` it also gives a match that is `hidden_for` a while, of which no card may be shown.
    """
    match = next(iter(_with_sitter(checked_id(match_id), caller.member_id)), None)
    if match is None or not may_see(match, caller, seated=bool(vars(match)["sitter"])):
        raise Refusal("not_found")
    if not early and hidden_for(match.timing.get("opens", 0)):
        raise Refusal("not_begun")
    return match


@compiled_for_any
def _with_sitter(match_id: str, member_id: int | None) -> QuerySet[Match]:
    return Match.objects.filter(pk=match_id).annotate(sitter=_sitter(member_id))


def match_or_404(request: HttpRequest, match_id: str) -> Match:
    try:
        return visible_match(match_id, caller_of(request))
    except Refusal:
        raise Http404 from None


def was_invited(match_id: str, member: Member) -> bool:
    try:
        return Invitation.objects.filter(match=checked_id(match_id), member=member).exists()
    except Refusal:
        return False


def listed_matches(caller: Caller) -> QuerySet[Match]:
    """The matches that lists may show. A private table is listed only to its players."""
    member_id = caller.member_id
    if member_id is None:
        return Match.objects.filter(listed_for(caller))
    matches = Match.objects.alias(sitter=_sitter(member_id))
    return matches.filter(listed_for(caller) | Q(sitter=member_id))


def listed_for(caller: Caller) -> Q:
    """Which of others' matches lists may show, for any model that has a `visibility`."""
    if caller.is_member:
        return ~Q(visibility=Visibility.PRIVATE)
    return Q(visibility=Visibility.PUBLIC) if may_look_around(caller) else Q(visibility__in=[])


def may_look_around(caller: Caller) -> bool:
    """Whether the caller may see profiles, leaderboards and lists of matches."""
    return caller.is_member or not club_settings().closed


def has_met(caller: Caller, name: str) -> bool:
    """Whether the caller has shared a table or a tournament with that member, or blocked them."""
    own = caller.member_id or 0
    for other in Member.objects.named(name):
        return (
            Seat.objects.filter(member=own, match__seats__member=other).exists()
            or Entrant.objects.filter(member=own, tournament__entrants__member=other).exists()
            or has_blocked(own, other.pk)
        )
    return False


def _sitter(member_id: int | None) -> Subquery:
    """The member's id if they have a seat in the match.

    This is not an EXISTS, for which PostgreSQL would read all of the member's seats.
    """
    # Use 0, which is no member's id, for a visitor. None would match the bots' seats.
    seat = Seat.objects.filter(match=OuterRef("pk"), member_id=member_id or 0).order_by()
    return Subquery(seat.values("member"))


def may_see_attempts(deal_id: str, member_id: int | None) -> bool:
    """Whether the member may see others' tries: only once they can no longer play the deal.

    In a duel, they must also be one of its players.
    """
    if member_id is None:
        return False
    deal = SharedDeal.objects.defer("seed").get(pk=deal_id)
    # Close the deal before reading the member's try, so that a last-second one is not missed.
    if over := deal.is_over:
        close(deal)
    own = Attempt.objects.filter(deal=deal, member=member_id).first()
    if own is not None and own.match_id is not None:
        return own.ended_at is not None
    if deal.day is None:
        return over and own is not None
    return over and Member.objects.filter(pk=member_id, is_guest=False).exists()


def close(deal: SharedDeal) -> None:
    """Closes the deal. This waits for anybody beginning a try, as they have locked its row."""
    if not deal.closed:
        SharedDeal.objects.filter(pk=deal.pk).update(closed=True)
        deal.closed = True


def checked_id(match_id: str) -> str:
    """The id in lower case, as a phone may capitalise it. Raises Refusal if it is malformed."""
    if not re.fullmatch("[0-9A-Za-z]{1,12}", match_id):
        raise Refusal("not_found")
    return match_id.lower()
