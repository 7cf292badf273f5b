"""A match's page while its table is open, and that page's buttons."""

import time
from collections.abc import Callable
from functools import wraps
from io import BytesIO

import segno
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.db.models import Q, prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import cache_control

from accounts.guests import GuestForm, refuse_guest, sign_in_guest
from accounts.models import Block, Member
from accounts.notices import outbox
from games.access.caller import caller_of
from games.access.matches import match_or_404, visible_match
from games.engine.reading import read_table
from games.engine.starting import may_start
from games.engine.time.timing import as_datetime
from games.lists.match_rows import seats_with_members
from games.lists.members import names_seen_lately
from games.models import Match, Pace, QuickTable, Status
from games.refusals import Refusal
from games.serving.live_regions import render_live
from games.tables import invitations, level_terms, open_tables
from games.tables.guest_links import guest_seats
from games.tables.pages.bot_forms import BotForm
from games.tables.pages.device_context import at_open_table
from games.tables.pages.seat_help import HelpForm, seat_terms, terms_context
from games.tables.pages.terms import answer_terms_form, terms_form_context
from games.tables.pages.way_in import link_for, way_in
from games.tables.shared_seats import check_may_join
from games.tables.terms import at_stake

NAMES_SUGGESTED = 50
NAMES_ON_BUTTONS = 6


def waiting_room(request: HttpRequest, match: Match, **refused: object) -> HttpResponse:
    """Renders the waiting room. `refused` is extra context for a form that has errors."""
    prefetch_related_objects([match], seats_with_members())
    seats = list(match.seats.all())
    seated_ids = {seat.member_id for seat in seats if seat.member_id}
    table = read_table(match.pk).table
    closes = table.timing.closes
    needed = match.rules.seats[0] if table.is_open_ended else match.size
    context: dict[str, object] = {
        "match": match,
        "seats": seats,
        "free": range(match.size - len(seats)),
        "open_ended": table.is_open_ended,
        "missing": range(needed - len(seats)),
        "seated": request.user.pk in seated_ids,
        "hosting": request.user.pk == match.host_id,
        "others": [seat for seat in seats if seat.member_id not in (None, request.user.pk)],
        "hosts_guests": bool(guest_seats(table, request.user.pk)),
        "given_links": [seat.member_id for seat in table.seats if seat.state.link_made],
        "can_start": len(seats) in match.rules.seats
        and may_start(table, request.user.pk, time.time()),
        **terms_context(table, request.user.pk),
        "closes_at": closes and as_datetime(closes),
        "link": link_for(request, match),
    }
    context["sitters"] = list(zip(seats, seat_terms(table, request.user.pk), strict=False))
    if isinstance(request.user, Member):
        context |= _for_member(request, request.user, match, seated_ids)
        context |= at_open_table(request, match)
        if request.user.pk == match.host_id and match.host_id in seated_ids:
            context |= terms_form_context(table, request.user)
    if request.user.pk not in seated_ids:
        context |= way_in(request, match, table, seats)
    return render_live(request, "tables/waiting_room.html", context | refused)


def _for_member(
    request: HttpRequest, member: Member, match: Match, seated_ids: set[int]
) -> dict[str, object]:
    unanswered = match.invitations.exclude(accepted=True).exclude(member__in=seated_ids)
    context: dict[str, object] = {
        "unreachable": match.pace == Pace.CORRESPONDENCE and not outbox.can_reach(member)
    }
    if member.pk not in seated_ids:
        return context | {"invited": unanswered.filter(member=member, accepted=None).exists()}
    asked = list(unanswered.select_related("member").order_by("created_at"))
    others = [] if member.is_guest else _suggested(seated_ids)
    unasked = [name for name in others if all(name != each.member.name for each in asked)]
    return context | {
        "quick": QuickTable.objects.filter(match=match).exists(),
        "chat_path": f"matches/{match.pk}/chat",
        "invitations": asked,
        "suggested": others,
        "on_buttons": unasked[:NAMES_ON_BUTTONS],
        "bot_form": BotForm.as_last_time(request),
    }


def _suggested(seated_ids: set[int]) -> list[str]:
    """Names to suggest inviting, leaving out anybody with a block to or from a seated member."""
    blocks = Block.objects.filter(Q(blocker__in=seated_ids) | Q(blocked__in=seated_ids))
    kept_apart = {pk for pair in blocks.values_list("blocker", "blocked") for pk in pair}
    return names_seen_lately(seated_ids | kept_apart, NAMES_SUGGESTED)


@cache_control(private=True, no_cache=True)
def qr_code(request: HttpRequest, match_id: str) -> HttpResponse:
    match = match_or_404(request, match_id)
    picture = BytesIO()
    code = segno.make_qr(link_for(request, match), error="m")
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
    """Takes a seat. A visitor sends a name too, and becomes a guest."""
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
        _check_agreed(request, match)
        form = GuestForm(request, request.POST)
        # One transaction, so that a refused seat leaves no guest holding the name.
        with transaction.atomic():
            if guest := form.save():
                open_tables.join(match.pk, guest, request.POST.get("entropy", ""))
        if guest:
            sign_in_guest(request, guest)
        elif match.status == Status.OPEN:
            return waiting_room(request, match, guest_form=form)
    except Refusal as refusal:
        messages.error(request, (refusal if match else Refusal("not_open")).detail)
    return redirect(match or "home")


def _check_agreed(request: HttpRequest, match: Match) -> None:
    if request.POST.get("agreed", at_stake(match)) != at_stake(match):
        raise Refusal("terms_changed")


@button
def _join_as_member(request: HttpRequest, match: Match, member: Member) -> None:
    _check_agreed(request, match)
    check_may_join(match.pk, caller_of(request))
    open_tables.join(match.pk, member, entropy=request.POST.get("entropy", ""))


@button
def leave(request: HttpRequest, match: Match, member: Member) -> HttpResponse:
    open_tables.leave_table(match.pk, member)
    return redirect("home")


@button
def start(request: HttpRequest, match: Match, member: Member) -> None:
    open_tables.start_now(match.pk, member)


@button
def set_help(request: HttpRequest, match: Match, member: Member) -> None:
    form = HelpForm(request.POST)
    if not form.is_valid():
        raise Refusal("page_expired")
    given = form.cleaned_data
    level_terms.set_help(match.pk, member, given.pop("sitter"), **given)


change_terms = button(answer_terms_form)


@button
def add_bot(request: HttpRequest, match: Match, member: Member) -> None:
    form = BotForm(request.POST)
    if not form.is_valid():
        raise Refusal("unknown_bot")
    open_tables.add_bot(match.pk, member, form.chosen_for(match.rules, member.pk))
    form.remember(request)


@button
def remove_bot(request: HttpRequest, match: Match, member: Member) -> None:
    bots = {str(seat.number): seat.number for seat in match.seats.filter(member=None)}
    seat = bots.get(request.POST.get("seat", ""))
    if seat is None:
        raise Refusal("unknown_bot")
    open_tables.remove_bot(match.pk, member, seat)


@button
def remove_player(request: HttpRequest, match: Match, member: Member) -> None:
    # By member and not by seat, as seats move up when somebody leaves.
    players = {str(seat.member_id): seat.member_id for seat in match.seats.all()}
    if player_id := players.get(request.POST.get("player", "")):
        open_tables.remove_player(match.pk, member, player_id)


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
