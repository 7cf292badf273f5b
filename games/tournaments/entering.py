"""Joining, leaving and checking in, and a member's entries when their account changes."""

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import Member
from games.engine import broadcast
from games.models import Entrant, Tournament
from games.refusals import Refusal
from games.rules.events import Json
from games.tournaments import notices, series
from games.tournaments.lifecycle import changing
from games.tournaments.notices import TournamentNotice
from games.tournaments.overview import Overview

State = Entrant.State

MOST_ENTRANTS = 300


def join(tournament_id: str, member: Member) -> Tournament:
    """Enters the member. A latecomer plays from the next round."""
    with changing(tournament_id) as tournament:
        member = Member.objects.lock(member.pk)[member.pk]
        entrant = tournament.entrants.filter(member=member).first()
        check_not_over(tournament)
        if entrant and entrant.state == State.ENTERED:
            tournament.entrants.filter(member=member).update(invited_by=None, invited_at=None)
            return tournament
        if not member.is_active:
            raise Refusal("signed_out")
        if member.is_guest and not tournament.is_open_to_guests:
            raise Refusal("not_for_guests")
        if entrant and entrant.state == State.REMOVED:
            raise Refusal("removed")
        if not Overview(tournament).has_round_for(member.pk):
            raise Refusal("no_round_left")
        enter(tournament, member.pk, member)
    return tournament


def enter(tournament: Tournament, member_id: int, by: Member) -> None:
    if tournament.entrants.filter(state=State.ENTERED).count() >= MOST_ENTRANTS:
        raise Refusal("tournament_full", most=MOST_ENTRANTS)
    now, own = timezone.now(), by.pk == member_id
    fresh: dict[str, object] = {"state": State.ENTERED, "joined_at": now, "news": ""}
    fresh |= (
        {"invited_by": None, "invited_at": None} if own else {"invited_by": by, "invited_at": now}
    )
    tournament.entrants.update_or_create(member_id=member_id, defaults=fresh)
    notices.withdraw(tournament, member_id, TournamentNotice.INVITED)
    notices.remind(tournament, member_id)
    series.add_regular(tournament, member_id)


def leave(tournament_id: str, member: Member, *, for_good: bool | None = None) -> Tournament:
    """Leaves, or declines an invitation. A match that has begun goes on, and points are kept.

    `for_good` leaves its series too. Unless told, that goes for a player who leaves a running week.
    """
    with changing(tournament_id) as tournament:
        check_not_over(tournament)
        entry = tournament.entrants.filter(member=member)
        state = entry.values_list("state", flat=True).first()
        unplayed = state in (State.INVITED, State.DECLINED)
        take_out(tournament, member.pk, State.DECLINED if unplayed else State.LEFT)
        if for_good is None:
            for_good = state == State.ENTERED and tournament.status == Tournament.Status.RUNNING
        if for_good:
            series.drop_regular(tournament, member.pk, by_choice=True)
    return tournament


def check_in(tournament_id: str, member: Member) -> Tournament:
    with changing(tournament_id) as tournament:
        check_not_over(tournament)
        if not tournament.check_in_is_open(now := timezone.now()):
            raise Refusal("check_in_closed")
        entry = tournament.entrants.filter(member=member, state=State.ENTERED)
        if not entry.update(checked_in_at=now, left_out=False):
            raise Refusal("not_entered")
        notices.withdraw(tournament, member.pk, TournamentNotice.REMINDER)
    return tournament


def take_out(tournament: Tournament, member_id: int, state: Entrant.State) -> None:
    entry = tournament.entrants.filter(member=member_id).exclude(state=State.REMOVED)
    entry.update(state=state, checked_in_at=None, left_out=False)
    notices.withdraw(tournament, member_id, *notices.OF_THE_PLAN)


def check_not_over(tournament: Tournament) -> None:
    if tournament.is_over:
        raise Refusal("tournament_over")


def leave_all(member: Member) -> None:
    """Ends a suspended or deleted member's entries. What they organise goes on without them.

    It locks no tournament, because the member is locked already.
    """
    going = [Tournament.Status.PLANNED, Tournament.Status.RUNNING]
    entries = member.entries.filter(tournament__status__in=going).exclude(state=State.REMOVED)
    entries.update(state=State.LEFT, checked_in_at=None)


def erase(member: Member) -> None:
    """Forgets a deleted member's series and help, and what they wrote for past tournaments."""
    member.regular_in.all().delete()
    member.help_in_tournaments.all().delete()
    over = member.organised.exclude(ended_at=None)
    transaction.on_commit(lambda: over.update(description="", call_url=""))


def refresh_tournaments(member: Member) -> None:
    """Makes open pages redraw, by a new revision. It waits for the commit, for the lock order."""
    entered = Tournament.objects.filter(entrants__member=member, ended_at=None)

    def refresh() -> None:
        entered.update(revision=F("revision") + 1)
        for pk in entered.values_list("pk", flat=True):
            broadcast.announce({"tournament": pk})

    transaction.on_commit(refresh)


def tournaments_data(member: Member) -> Json:
    """The tournaments that the member has entered or organised, for their download."""
    entries = member.entries.order_by("joined_at")
    return {
        "tournaments_entered": list(
            entries.values(
                "tournament_id", "tournament__name", "state", "joined_at", "checked_in_at", "place"
            )
        ),
        "tournaments_organised": list(
            member.organised.order_by("created_at").values(
                *("id", "name", "description", "call_url", "kind", "games", "status"),
                *("created_at", "starts_at"),
            )
        ),
        "series_organised": list(
            member.series.values("id", "plan", "next_day", "hour", "time_zone", "is_going")
        ),
        "series_joined": list(
            member.regular_in.values("series_id", "has_left", name=F("series__plan__name"))
        ),
        "help_in_tournaments": list(
            member.help_in_tournaments.values("tournament_id", "series_id", "size", "hints")
        ),
    }
