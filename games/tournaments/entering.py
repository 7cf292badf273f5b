"""What a player can ask of a tournament, and what becomes of their entries when they go."""

from django.utils import timezone

from accounts.models import Member
from games.models import Entrant, Tournament, Visibility
from games.refusals import Refusal
from games.rules.events import Json
from games.tournaments import notices
from games.tournaments.lifecycle import changing
from games.tournaments.notices import Kind

State = Entrant.State

MOST_ENTRANTS = 300


def is_open_to_guests(tournament: Tournament) -> bool:
    return not tournament.rated and tournament.visibility != Visibility.MEMBERS


def join(tournament_id: str, member: Member) -> Tournament:
    """A latecomer plays from the next round."""
    with changing(tournament_id) as tournament:
        member = Member.objects.lock(member.pk)[member.pk]
        entrant = tournament.entrants.filter(member=member).first()
        check_not_over(tournament)
        if entrant and entrant.state == State.ENTERED:
            return tournament
        if not member.is_active:
            raise Refusal("signed_out")
        if member.is_guest and not is_open_to_guests(tournament):
            raise Refusal("not_for_guests")
        if entrant and entrant.state == State.REMOVED:
            raise Refusal("removed")
        if tournament.rounds.count() >= tournament.last_round:
            raise Refusal("no_round_left")
        if tournament.entrants.filter(state=State.ENTERED).count() >= MOST_ENTRANTS:
            raise Refusal("tournament_full", most=MOST_ENTRANTS)
        fresh = {"state": State.ENTERED, "joined_at": timezone.now()}
        tournament.entrants.update_or_create(member=member, defaults=fresh)
        notices.withdraw(tournament, member.pk, Kind.INVITED)
        notices.remind(tournament, member.pk)
    return tournament


def leave(tournament_id: str, member: Member) -> Tournament:
    """Also declines an invitation. A match that has begun goes on, and points are kept."""
    with changing(tournament_id) as tournament:
        check_not_over(tournament)
        take_out(tournament, member.pk, State.LEFT)
    return tournament


def check_in(tournament_id: str, member: Member) -> Tournament:
    with changing(tournament_id) as tournament:
        check_not_over(tournament)
        if not tournament.check_in_is_open(now := timezone.now()):
            raise Refusal("check_in_closed")
        entry = tournament.entrants.filter(member=member, state=State.ENTERED)
        if not entry.update(checked_in_at=now, left_out=False):
            raise Refusal("not_entered")
        notices.withdraw(tournament, member.pk, Kind.REMINDER)
    return tournament


def take_out(tournament: Tournament, member_id: int, state: Entrant.State) -> None:
    entry = tournament.entrants.filter(member=member_id).exclude(state=State.REMOVED)
    entry.update(state=state, checked_in_at=None, left_out=False)
    notices.withdraw(tournament, member_id, Kind.INVITED, Kind.REMINDER, Kind.CHANGED)


def check_not_over(tournament: Tournament) -> None:
    if tournament.is_over:
        raise Refusal("tournament_over")


def leave_all(member: Member) -> None:
    """For a member who is suspended or deleted. What they organise goes on without them.

    It locks no tournament, because the member is locked already.
    """
    going = [Tournament.Status.PLANNED, Tournament.Status.RUNNING]
    entries = member.entries.filter(tournament__status__in=going).exclude(state=State.REMOVED)
    entries.update(state=State.LEFT, checked_in_at=None)


def tournaments_data(member: Member) -> Json:
    """For the download of a member's own data."""
    entries = member.entries.order_by("joined_at")
    return {
        "tournaments_entered": list(
            entries.values(
                "tournament_id", "tournament__name", "state", "joined_at", "checked_in_at", "place"
            )
        ),
        "tournaments_organised": list(
            member.organised.order_by("created_at").values(
                "id", "name", "kind", "games", "status", "created_at", "starts_at"
            )
        ),
    }
