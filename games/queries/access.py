"""Who may see a match. Every route asks here."""

import re

from django.contrib.auth.models import AnonymousUser
from django.db.models import OuterRef, Q, QuerySet, Subquery

from accounts.models import Member
from games.models import Invitation, Match, Seat, Status, Visibility
from games.refusals import Refusal

Viewer = Member | AnonymousUser | None


def may_see(visibility: str, status: str, *, signed_in: bool, seated: bool) -> bool:
    """A private table is open to whoever has its link, and once it starts to its players alone."""
    if visibility == Visibility.PRIVATE:
        return seated or status == Status.OPEN
    return signed_in or visibility == Visibility.PUBLIC


def member_id_of(viewer: Viewer) -> int | None:
    return viewer.pk if isinstance(viewer, Member) else None


def checked_id(match_id: str) -> str:
    """An id as a phone may have capitalised it. Raises Refusal if no match can have it."""
    if not re.fullmatch("[0-9A-Za-z]{1,12}", match_id):
        raise Refusal("not_found")
    return match_id.lower()


def visible_match(match_id: str, viewer: Viewer) -> Match:
    """Raises Refusal, the same one whether the match is hidden or does not exist."""
    member_id = member_id_of(viewer)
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


def listed_matches(viewer: Viewer) -> QuerySet[Match]:
    """What lists may show: a private table only to those who sit at it."""
    member_id = member_id_of(viewer)
    if member_id is None:
        return Match.objects.filter(visibility=Visibility.PUBLIC)
    matches = Match.objects.alias(sitter=_sitter(member_id))
    return matches.filter(~Q(visibility=Visibility.PRIVATE) | Q(sitter=member_id))


def _sitter(member_id: int | None) -> Subquery:
    """The member's id if they sit at the match. For EXISTS, PostgreSQL reads all their seats."""
    # A visitor is member 0, who does not exist: None would find the bots.
    seat = Seat.objects.filter(match=OuterRef("pk"), member_id=member_id or 0).order_by()
    return Subquery(seat.values("member"))
