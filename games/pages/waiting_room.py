"""A match's page while its table is open, and that page's buttons."""

from collections.abc import Callable
from functools import wraps
from io import BytesIO

import segno
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.db.models import Q, prefetch_related_objects
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import cache_control

from accounts.club import club_settings
from accounts.forms.guest import GuestForm
from accounts.links import club_link
from accounts.models import Block, Member
from accounts.notices import outbox
from accounts.views.guest import refuse_guest
from games.actions import invitations, tables
from games.actions.play_anyone import BOTS_AFTER_SECONDS
from games.engine.caller import caller_of
from games.engine.timing import Timing, as_datetime
from games.models import Match, Pace, QuickTable, Status
from games.pages.forms.bots import BotForm
from games.pages.live_regions import render_live
from games.pages.way_in import seat_guest, way_in
from games.queries.access import visible_match
from games.queries.members import names_seen_lately
from games.queries.seats import seats_with_members
from games.refusals import Refusal

NAMES_SUGGESTED = 50


def waiting_room(request: HttpRequest, match: Match, **refused: object) -> HttpResponse:
    """`refused` is context about a form that was just sent, and has to be corrected."""
    prefetch_related_objects([match], seats_with_members())
    seats = list(match.seats.all())
    seated_ids = {seat.member_id for seat in seats if seat.member_id}
    closes = Timing.load(match.timing).closes
    context: dict[str, object] = {
        "match": match,
        "seats": seats,
        "free": range(match.size - len(seats)),
        "seated": request.user.pk in seated_ids,
        "hosting": request.user.pk == match.host_id,
        "can_start": len(seats) in match.rules.seats,
        "closes_at": closes and as_datetime(closes),
        "link": club_link(match.get_absolute_url()),
    }
    if isinstance(request.user, Member):
        context |= _for_member(request, request.user, match, seated_ids)
    if request.user.pk not in seated_ids:
        context |= way_in(request, match, seats)
    return render_live(request, "lobby/waiting_room.html", context | refused)


def _for_member(
    request: HttpRequest, member: Member, match: Match, seated_ids: set[int]
) -> dict[str, object]:
    unanswered = match.invitations.exclude(accepted=True).exclude(member__in=seated_ids)
    context: dict[str, object] = {
        "unreachable": match.pace == Pace.CORRESPONDENCE and not outbox.can_reach(member)
    }
    if member.pk not in seated_ids:
        return context | {"invited": unanswered.filter(member=member, accepted=None).exists()}
    waited = int((timezone.now() - match.created_at).total_seconds())
    return context | {
        "quick": QuickTable.objects.filter(match=match).exists(),
        "bots_in": max(0, BOTS_AFTER_SECONDS - waited),
        "chat_path": f"matches/{match.pk}/chat",
        "invitations": unanswered.select_related("member").order_by("created_at"),
        "suggested": [] if member.is_guest else _suggested(seated_ids),
        "link_is_for_members": club_settings().by_invitation and match.visibility != "private",
        "bot_form": BotForm.as_last_time(request),
    }


def _suggested(seated_ids: set[int]) -> list[str]:
    """Whom to invite: nobody who is kept apart from one of those at the table."""
    blocks = Block.objects.filter(Q(blocker__in=seated_ids) | Q(blocked__in=seated_ids))
    kept_apart = {pk for pair in blocks.values_list("blocker", "blocked") for pk in pair}
    return names_seen_lately(seated_ids | kept_apart, NAMES_SUGGESTED)


@cache_control(private=True, no_cache=True)
def qr_code(request: HttpRequest, match_id: str) -> HttpResponse:
    try:
        match = visible_match(match_id, caller_of(request))
    except Refusal:
        raise Http404 from None
    picture = BytesIO()
    code = segno.make_qr(club_link(match.get_absolute_url()), error="m")
    code.save(picture, kind="svg", light="#fff", omitsize=True)
    return HttpResponse(picture.getvalue(), content_type="image/svg+xml")


Button = Callable[[HttpRequest, Match, Member], HttpResponse | None]


def button(act: Button) -> Callable[..., HttpResponse]:
    """Makes a view from a button's action.

    Unless `act` returns a response, the view redirects to the table. A refusal is shown as a
    message.
    """

    @login_required
    @wraps(act)
    def view(request: HttpRequest, match_id: str) -> HttpResponse:
        assert isinstance(request.user, Member)
        match = None
        try:
            match = visible_match(match_id, caller_of(request))
            # A GET comes from signing in again, or from changing language.
            if request.method == "POST" and (response := act(request, match, request.user)):
                return response
        except Refusal as refusal:
            messages.error(request, refusal.detail)
        return redirect(match or "home")

    return view


def join(request: HttpRequest, match_id: str) -> HttpResponse:
    """A visitor sends a name too, and becomes a guest."""
    if request.user.is_authenticated:
        return _join_as_member(request, match_id)
    address = reverse("match", args=[match_id])
    if request.method != "POST":
        return redirect(address)
    if "name" not in request.POST:
        return redirect_to_login(address)
    match = None
    try:
        match = visible_match(match_id, caller_of(request))
        if refused := refuse_guest(request, f"{address}?sit="):
            return refused
        form = GuestForm(request, request.POST)
        if not seat_guest(request, match, form) and match.status == Status.OPEN:
            return waiting_room(request, match, guest_form=form)
    except Refusal as refusal:
        messages.error(request, (refusal if match else Refusal("not_open")).detail)
    return redirect(match or "home")


@button
def _join_as_member(request: HttpRequest, match: Match, member: Member) -> None:
    tables.join(match.pk, member, entropy=request.POST.get("entropy", ""))


@button
def leave(request: HttpRequest, match: Match, member: Member) -> HttpResponse:
    tables.leave_table(match.pk, member)
    return redirect("home")


@button
def start(request: HttpRequest, match: Match, member: Member) -> None:
    tables.start_now(match.pk, member)


@button
def add_bot(request: HttpRequest, match: Match, member: Member) -> None:
    form = BotForm(request.POST)
    if not form.is_valid():
        raise Refusal("unknown_bot")
    tables.add_bot(match.pk, member, *form.chosen_for(match.rules, member.pk))
    form.remember(request)


@button
def remove_bot(request: HttpRequest, match: Match, member: Member) -> None:
    bots = {str(seat.number): seat.number for seat in match.seats.filter(member=None)}
    seat = bots.get(request.POST.get("seat", ""))
    if seat is None:
        raise Refusal("unknown_bot")
    tables.remove_bot(match.pk, member, seat)


@button
def invite(request: HttpRequest, match: Match, member: Member) -> HttpResponse | None:
    try:
        invitations.invite(match.pk, member, request.POST.get("name", ""))
    except Refusal as refusal:
        if match.status != Status.OPEN or refusal.code == "not_seated":
            raise
        return waiting_room(request, match, invite_error=refusal.detail)
    return None


@button
def decline(request: HttpRequest, match: Match, member: Member) -> HttpResponse:
    invitations.decline(match.pk, member)
    return redirect("home")
