"""How an organiser gathers people: inviting them, entering them, giving help, and their answers."""

from collections.abc import Collection, Iterable
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from accounts.models import Member
from accounts.name_order import alphabetical
from accounts.text import one_line
from games.catalog.entry import SIZE_NAMES
from games.lists.members import meant_by
from games.models import Entrant, GivenHelp, Regular, Tournament
from games.refusals import Refusal
from games.tournaments import entering, invitations, series
from games.tournaments.organising import run_by
from games.tournaments.overview import Overview

State = Entrant.State

MOST_INVITATIONS_AN_HOUR = 600


class Answer(NamedTuple):
    member: Member
    state: str
    notice: str | None
    """How the invitation's notice fares: "sent", "waiting" or "none". None if they said yes."""


def members_named(names: Iterable[str]) -> list[Member]:
    found = []
    for name in names:
        meant = meant_by(name)
        if not meant:
            raise Refusal("unknown_friend", name=one_line(name)[:40])
        if len(meant) > 1:
            raise Refusal("unclear_name", names=", ".join(each.name for each in meant[:5]))
        found += meant
    return found


def invite(
    tournament_id: str, by: Member, members: Collection[Member], *, enter: bool = False
) -> Tournament:
    """Invites all of the members or, with a Refusal, none. `enter` also says yes for them.

    Somebody who has been asked is not asked again, and a member's own no stands.
    """
    with run_by(tournament_id, by) as tournament:
        ids, overview = {member.pk for member in members}, Overview(tournament)
        if not all(map(overview.has_round_for, ids)):
            raise Refusal("no_round_left")
        if enter and tournament.rated:
            raise Refusal("rated_needs_a_yes")
        Member.objects.lock(*ids)
        states = dict(tournament.entrants.values_list("member", "state"))
        _check_may_ask(tournament, by, members, states)
        new = ids - states.keys()
        lately = by.invitations_to_tournaments.filter(
            invited_at__gt=timezone.now() - timedelta(hours=1)
        )
        if new and lately.count() + len(new) > MOST_INVITATIONS_AN_HOUR:
            raise Refusal("too_many_invitations", most=MOST_INVITATIONS_AN_HOUR)
        invitations.ask(tournament, new, by)
        for member_id in sorted(ids):
            if enter and states.get(member_id) != State.ENTERED:
                entering.enter(tournament, member_id, by)
                invitations.tell(tournament, member_id, by)
            else:
                series.add_regular(tournament, member_id)
    return tournament


def stop_inviting(tournament_id: str, by: Member, member: Member) -> Tournament:
    """Takes an invitation back. In a series, the member is no longer a regular."""
    with run_by(tournament_id, by) as tournament:
        for entrant in tournament.entrants.filter(member=member, state=State.INVITED):
            invitations.withdraw(entrant)
        series.drop_regular(tournament, member.pk, by_choice=False)
    return tournament


def give_help(
    tournament_id: str, by: Member, member: Member, *, size: int, hints: bool
) -> Tournament:
    """Gives a player a size of head start and hints, from the next round and in later weeks."""
    with run_by(tournament_id, by) as tournament:
        if tournament.rated:
            raise Refusal("fixed_terms")
        if not 0 <= size <= len(SIZE_NAMES):
            raise Refusal("bad_message", cause=f"the size must be 0 to {len(SIZE_NAMES)}")
        if not tournament.entrants.filter(member=member).exists():
            raise Refusal("not_in_tournament", name=member.name)
        whose = {"member": member, **tournament.owner_of_help}
        GivenHelp.objects.filter(**whose).delete()
        if size or hints:
            GivenHelp.objects.create(size=size, hints=hints, **whose)
    return tournament


def answers(tournament: Tournament) -> list[Answer]:
    told = invitations.notice_states(tournament)
    entrants = tournament.entrants.filter(member__is_active=True).select_related("member")
    return [
        Answer(
            each.member, each.state, told.get(each.member_id, "none") if each.invited_at else None
        )
        for each in entrants.order_by(alphabetical("member__name"))
    ]


def _check_may_ask(
    tournament: Tournament, by: Member, members: Collection[Member], states: dict[int, str]
) -> None:
    askable = invitations.askable(tournament, by.pk).filter(pk__in=[each.pk for each in members])
    allowed = set(askable.values_list("pk", flat=True))
    gone = Regular.objects.filter(series=tournament.series_id or "", has_left=True)
    said_no = set(gone.values_list("member", flat=True))
    for member in members:
        state = states.get(member.pk)
        if member.is_guest and not tournament.is_open_to_guests:
            raise Refusal("not_for_guests")
        if member.pk not in allowed or state == State.REMOVED:
            raise Refusal("cannot_invite", name=member.name)
        if state in (State.DECLINED, State.LEFT) or member.pk in said_no:
            raise Refusal("said_no", name=member.name)
