"""Who may see a match. Every route asks here."""

import re

from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import Member
from games.models import Match, Seat, Status, Visibility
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
    match = (
        Match.objects.annotate(seated=_seated(member_id)).filter(pk=checked_id(match_id)).first()
    )
    if match is None or not may_see(
        match.visibility, match.status, signed_in=member_id is not None, seated=match.seated
    ):
        raise Refusal("not_found")
    return match


def listed_matches(viewer: Viewer) -> QuerySet[Match]:
    """What lists may show: a private table only to those who sit at it."""
    member_id = member_id_of(viewer)
    if member_id is None:
        return Match.objects.filter(visibility=Visibility.PUBLIC)
    return Match.objects.filter(~Q(visibility=Visibility.PRIVATE) | _seated(member_id))


def _seated(member_id: int | None) -> Exists:
    seats = Seat.objects.filter(match=OuterRef("pk"))
    return Exists(seats.filter(member_id=member_id) if member_id else seats.none())
