"""What a waiting room offers to somebody who has no seat, and seating them after sign-up."""

from django.contrib import messages
from django.http import HttpRequest

from accounts.club import club_settings
from accounts.guests import GuestForm
from accounts.invitations import admit, may_be_guest
from accounts.links import club_link
from accounts.models import Member
from accounts.visitors import note
from games.access.admission import has_key, key_of
from games.access.caller import Caller, caller_of
from games.access.matches import check_one_rated_seat
from games.engine import starting
from games.engine.table import Table
from games.models import Match, Seat, Status, Visibility
from games.refusals import Refusal
from games.tables import open_tables


def link_for(request: HttpRequest, match: Match) -> str:
    return link_from(caller_of(request), match)


def link_from(caller: Caller, match: Match) -> str:
    """The link to hand out. Only a member who sits there gets the key that lets newcomers in."""
    link = club_link(match.get_absolute_url())
    # A private table's has the key too, because its host may yet list it.
    needs_key = club_settings().by_invitation
    if needs_key and caller.is_member and match.seats.filter(member=caller.member_id).exists():
        return f"{link}?key={key_of(match.pk)}"
    return link


def admit_by_key(request: HttpRequest, match_id: str) -> None:
    """This comes before the check of who may see the table, as it may be for members only."""
    if request.user.is_authenticated or not has_key(request, match_id.lower()):
        return
    if match := Match.objects.filter(pk=match_id.lower(), status=Status.OPEN).first():
        _admit(request, match, list(match.seats.select_related("member")))


def way_in(
    request: HttpRequest, match: Match, table: Table, seats: list[Seat]
) -> dict[str, object]:
    """The context for a viewer with no seat. It offers only what would not be refused."""
    member = request.user if isinstance(request.user, Member) else None
    if member is None and match.visibility == Visibility.PRIVATE and not match.was_listed:
        _admit(request, match, seats)
    try:
        starting.check_may_sit(table, member)
        check_one_rated_seat(table.rated, table.members.values(), caller_of(request))
    except Refusal as refusal:
        return {"barred": refusal}
    if member is not None:
        return {}
    as_guest = may_be_guest(request) and not match.rated
    return {"guest_form": GuestForm(request) if as_guest else None}


def _admit(request: HttpRequest, match: Match, seats: list[Seat]) -> None:
    """A table's link is an invitation to the club, from a member who sits there."""
    members = [seat.member.pk for seat in seats if seat.member and not seat.member.is_guest]
    if members:
        admit(request, match.host_id if match.host_id in members else members[0], table=match.pk)
    # They may come back to it after it has filled.
    note(request, last_table=match.pk)


def seat_newcomer(request: HttpRequest, match: Match) -> None:
    """Seats a member who returns from "Sign up to take a seat" with `?sit=ENTROPY`.

    A link must not be able to seat anybody else, so this is only for a member who joined the club
    after the table was opened, and has never had a seat.
    """
    member = request.user
    if not isinstance(member, Member) or member.joined_at < match.created_at:
        return
    if not Seat.objects.filter(member=member).exists():
        try:
            open_tables.join(match.pk, member, request.GET["sit"])
        except Refusal as refusal:
            messages.info(request, refusal.detail)
