"""Who may see a match. Every route asks here.

A guest sees what a visitor sees, and their own tables. In a closed club the two of them see a
match only by its link, and no lists.
"""

from datetime import timedelta

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from accounts.club import club_settings
from accounts.models import Member
from games.engine.caller import Caller
from games.engine.deal_secrecy import may_see_attempts
from games.engine.reading import checked_id
from games.engine.table import may_see
from games.models import Invitation, Match, Seat, Status, Visibility
from games.refusals import Refusal

# Somebody may be halfway through signing up when the last seat is taken.
ADMITS_AFTER_START = timedelta(minutes=15)


def visible_match(match_id: str, caller: Caller) -> Match:
    """Raises Refusal, the same one whether the match is hidden or does not exist."""
    member_id = caller.member_id
    found = Match.objects.filter(pk=checked_id(match_id)).annotate(sitter=_sitter(member_id))
    match = found.first()
    if match is None:
        raise Refusal("not_found")
    visible = may_see(
        match.visibility, match.status, signed_in=caller.is_member, seated=bool(match.sitter)
    )
    if not (visible or may_see_attempts(match.shared_deal_id, member_id)):
        raise Refusal("not_found")
    return match


def was_invited(match_id: str, member: Member) -> bool:
    try:
        return Invitation.objects.filter(match=checked_id(match_id), member=member).exists()
    except Refusal:
        return False


def link_admits(match_id: str) -> bool:
    """Whether somebody who followed this table's link while it was open may still join the club."""
    just_filled = Q(status=Status.PLAYING, started_at__gt=timezone.now() - ADMITS_AFTER_START)
    return Match.objects.filter(Q(status=Status.OPEN) | just_filled, pk=match_id).exists()


def listed_matches(caller: Caller) -> QuerySet[Match]:
    """What lists may show: a private table only to those who sit at it."""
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


def _sitter(member_id: int | None) -> Subquery:
    """The member's id if they have a seat in the match.

    This is not an EXISTS, for which PostgreSQL would read all of the member's seats.
    """
    # Use 0, which is no member's id, for a visitor. None would match the bots' seats.
    seat = Seat.objects.filter(match=OuterRef("pk"), member_id=member_id or 0).order_by()
    return Subquery(seat.values("member"))
