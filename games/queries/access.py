"""Who may see a match. Every route asks here."""

from django.db.models import OuterRef, Q, QuerySet, Subquery

from accounts.models import Member
from games.engine.caller import Caller
from games.engine.reading import checked_id
from games.engine.table import may_see
from games.models import Invitation, Match, Seat, Visibility
from games.refusals import Refusal


def visible_match(match_id: str, caller: Caller) -> Match:
    """Raises Refusal, the same one whether the match is hidden or does not exist."""
    member_id = caller.member_id
    found = Match.objects.filter(pk=checked_id(match_id)).annotate(sitter=_sitter(member_id))
    match = found.first()
    if match is None or not may_see(
        match.visibility, match.status, signed_in=member_id is not None, seated=bool(match.sitter)
    ):
        raise Refusal("not_found")
    return match


def was_invited(match_id: str, member: Member) -> bool:
    try:
        return Invitation.objects.filter(match=checked_id(match_id), member=member).exists()
    except Refusal:
        return False


def listed_matches(caller: Caller) -> QuerySet[Match]:
    """What lists may show: a private table only to those who sit at it."""
    member_id = caller.member_id
    if member_id is None:
        return Match.objects.filter(visibility=Visibility.PUBLIC)
    matches = Match.objects.alias(sitter=_sitter(member_id))
    return matches.filter(~Q(visibility=Visibility.PRIVATE) | Q(sitter=member_id))


def _sitter(member_id: int | None) -> Subquery:
    """The member's id if they have a seat in the match.

    This is not an EXISTS, for which PostgreSQL would read all of the member's seats.
    """
    # Use 0, which is no member's id, for a visitor. None would match the bots' seats.
    seat = Seat.objects.filter(match=OuterRef("pk"), member_id=member_id or 0).order_by()
    return Subquery(seat.values("member"))
