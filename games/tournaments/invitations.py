"""Invitations to a tournament: who can be asked, asking them, and whether a notice reached them."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from accounts.blocks import blocked_ids
from accounts.models import Member, Notice
from accounts.name_order import alphabetical
from accounts.notices.channels import CHANNELS, uses
from games.models import Entrant, Regular, Seat, Tournament
from games.tournaments import notices

State = Entrant.State

MOST_TO_TICK = 300


def askable(tournament: Tournament, by_id: int | None = None) -> QuerySet[Member]:
    """The members whom no block, suspension or limit on guests keeps out."""
    apart = {pk for each in {tournament.organiser_id, by_id} if each for pk in blocked_ids(each)}
    members = Member.objects.joined().filter(is_active=True, deleted_at=None).exclude(pk__in=apart)
    return members if tournament.is_open_to_guests else members.filter(is_guest=False)


def not_yet_asked(tournament: Tournament, by: Member) -> list[Member]:
    """Those who can be ticked: the members seen most lately, and the guests whom `by` has met."""
    met = Seat.objects.filter(match__seats__member=by).values("member")
    gone = Regular.objects.filter(series=tournament.series_id or "", has_left=True)
    latest = (
        askable(tournament, by.pk)
        .filter(Q(is_guest=False) | Q(pk__in=met))
        .exclude(pk=by.pk)
        .exclude(pk__in=tournament.entrants.values("member"))
        .exclude(pk__in=gone.values("member"))
        .order_by(F("last_seen_at").desc(nulls_last=True))
    )
    listed = Member.objects.filter(pk__in=latest.values("pk")[:MOST_TO_TICK])
    return list(listed.order_by(alphabetical()))


def ask(tournament: Tournament, member_ids: Iterable[int], by: Member | None = None) -> None:
    """Invites those who can be asked and have no entry yet. Without `by`, the club invites."""
    members = askable(tournament, by.pk if by else None).filter(pk__in=member_ids)
    new = members.exclude(pk__in=tournament.entrants.values("member")).values_list("pk", flat=True)
    asked = {"state": State.INVITED, "invited_by": by, "invited_at": timezone.now()}
    for entrant in Entrant.objects.bulk_create(
        Entrant(tournament=tournament, member_id=pk, **asked) for pk in new
    ):
        tell(tournament, entrant.member_id, by)


def ask_again(tournament: Tournament) -> None:
    """Those who could not come on the old day may be able to on the new one."""
    members = askable(tournament)
    if tournament.series_id:
        members = members.filter(
            regular_in__series=tournament.series_id, regular_in__has_left=False
        )
    said_no = tournament.entrants.filter(state__in=[State.DECLINED, State.LEFT], member__in=members)
    said_no.update(state=State.INVITED)


def tell(tournament: Tournament, member_id: int, by: Member | None) -> None:
    if by is not None:
        lately = Notice.objects.filter(
            member=member_id,
            kind=notices.TournamentNotice.INVITED,
            params__by=by.name,
            created_at__gt=timezone.now() - timedelta(days=1),
        )
        count = lately.values("key").distinct().count()
        if by.pk == member_id or count >= notices.MOST_NOTICES_A_DAY:
            return
    notices.invite(tournament, member_id, by)


def notice_states(tournament: Tournament) -> dict[int, str]:
    """By member: "sent", or "waiting" if an invitation is yet to go by a way that reaches them."""
    rows = Notice.objects.filter(
        member__entries__tournament=tournament,
        topic=notices.topic_of(tournament),
        kind=notices.TournamentNotice.INVITED,
    )
    states = dict.fromkeys(rows.exclude(sent_at=None).values_list("member", flat=True), "sent")
    for notice in rows.filter(state=Notice.State.WAITING, error="").select_related("member"):
        if notice.member_id not in states and uses(notice.member, notice.channel, notice.kind):
            states[notice.member_id] = "waiting"
    return states


def out_of_reach(tournament: Tournament, by: Member) -> list[Member]:
    """Who may be expecting it, and gets no notice when it is moved or called off."""
    entries = tournament.entrants.filter(state__in=[State.ENTERED, State.INVITED])
    members = Member.objects.filter(pk__in=entries.values("member"), is_active=True)
    kind = notices.TournamentNotice.CHANGED
    return [
        member
        for member in members.exclude(pk=by.pk).order_by(alphabetical())
        if not any(uses(member, channel, kind) for channel in CHANNELS)
    ]


def keep_apart(one_id: int, other_id: int) -> None:
    """After a block, neither stays invited by the other."""
    for host, guest in ((one_id, other_id), (other_id, one_id)):
        theirs = Q(tournament__organiser=host) | Q(invited_by=host)
        waiting = Entrant.objects.filter(theirs, member=guest, state=State.INVITED)
        for entrant in waiting.filter(tournament__ended_at=None).select_related("tournament"):
            withdraw(entrant)


def withdraw(entrant: Entrant) -> None:
    notices.withdraw(entrant.tournament, entrant.member_id, *notices.OF_THE_PLAN)
    entrant.delete()
