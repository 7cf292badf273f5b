"""The link to a tournament that people hand on, and how it lets a newcomer in."""

from django.http import HttpRequest

from accounts.club import club_settings
from accounts.invitations import admit
from accounts.links import club_link
from accounts.models import Member
from games.access.admission import has_key, key_of
from games.access.matches import checked_id
from games.models import Entrant, Tournament
from games.refusals import Refusal


def link_for(request: HttpRequest, tournament: Tournament) -> str:
    return link_from(request.user, tournament)


def link_from(viewer: object, tournament: Tournament) -> str:
    """Only those who run it, and members who play in it, get the key that lets newcomers in."""
    link = club_link(tournament.get_absolute_url())
    needs_key = club_settings().by_invitation and not tournament.has_secret_address
    if not needs_key or not isinstance(viewer, Member) or viewer.is_guest:
        return link
    entry = tournament.entrants.filter(member=viewer, state=Entrant.State.ENTERED)
    has_it = tournament.is_run_by(viewer) or entry.exists()
    return f"{link}?key={key_of(tournament.pk)}" if has_it else link


def admit_by_link(request: HttpRequest, tournament_id: str) -> None:
    """This comes before the check of who may see it, as it may be for members only."""
    if request.user.is_authenticated:
        return
    try:
        going = Tournament.objects.filter(pk=checked_id(tournament_id), ended_at=None).first()
    except Refusal:
        return
    if going and (going.has_secret_address or has_key(request, going.pk)):
        admit(request, going.organiser_id, table=going.pk, is_tournament=True)
