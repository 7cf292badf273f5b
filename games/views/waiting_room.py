"""A match's page while its table is open."""

from io import BytesIO

import segno
from django.db.models import prefetch_related_objects
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control

from accounts.blocks import blocked_ids
from accounts.invitations import admit
from accounts.links import club_link
from accounts.models import Member
from accounts.notices import outbox
from games.forms.bots import BotForm
from games.models import Match, Pace, Visibility
from games.queries.access import member_id_of, visible_match
from games.queries.members import names_seen_lately
from games.queries.seats import seats_with_members
from games.refusals import Refusal
from games.table.timing import Timing, as_datetime
from games.views.refreshing import render_live

NAMES_SUGGESTED = 50


def waiting_room(request: HttpRequest, match: Match, invite_error: str = "") -> HttpResponse:
    prefetch_related_objects([match], seats_with_members())
    seats = list(match.seats.all())
    seated_ids = {seat.member_id for seat in seats if seat.member_id}
    closes = Timing.load(match.timing).closes
    context: dict[str, object] = {
        "match": match,
        "seats": seats,
        "free": range(match.size - len(seats)),
        "seated": member_id_of(request.user) in seated_ids,
        "hosting": member_id_of(request.user) == match.host_id,
        "can_start": len(seats) in match.rules.seats,
        "closes_at": closes and as_datetime(closes),
        "link": club_link(match.get_absolute_url()),
        "invite_error": invite_error,
    }
    if isinstance(request.user, Member):
        context |= _for_member(request, request.user, match, seated_ids)
    elif match.visibility == Visibility.PRIVATE:
        admit(request, match.host_id)
    return render_live(request, "lobby/waiting_room.html", context)


def _for_member(
    request: HttpRequest, member: Member, match: Match, seated_ids: set[int]
) -> dict[str, object]:
    unanswered = match.invitations.exclude(accepted=True).exclude(member__in=seated_ids)
    context: dict[str, object] = {
        "unreachable": match.pace == Pace.CORRESPONDENCE and not outbox.can_reach(member)
    }
    if member.pk not in seated_ids:
        return context | {"invited": unanswered.filter(member=member, accepted=None).exists()}
    return context | {
        "invitations": unanswered.select_related("member").order_by("created_at"),
        "suggested": names_seen_lately(seated_ids | blocked_ids(member.pk), NAMES_SUGGESTED),
        "bot_form": BotForm.as_last_time(request),
    }


@cache_control(private=True, no_cache=True)
def qr_code(request: HttpRequest, match_id: str) -> HttpResponse:
    try:
        match = visible_match(match_id, request.user)
    except Refusal:
        raise Http404 from None
    picture = BytesIO()
    code = segno.make_qr(club_link(match.get_absolute_url()), error="m")
    code.save(picture, kind="svg", light="#fff", omitsize=True)
    return HttpResponse(picture.getvalue(), content_type="image/svg+xml")
