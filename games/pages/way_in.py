"""How somebody new gets a seat: from a table's link, or against bots with "Play now"."""

import secrets

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.crypto import salted_hmac

from accounts.forms.guest import GuestForm
from accounts.invitations import admit, may_be_guest
from accounts.models import Member
from accounts.views.guest import refuse_guest, sign_in_guest
from games.actions import tables
from games.catalog import CATALOG
from games.engine import starting
from games.engine.reading import read_table
from games.engine.setup import Setup
from games.models import Match, Seat, Visibility
from games.pages.forms.bots import bot_for
from games.refusals import Refusal
from games.rules.fair_shuffle import commitment

# The private table that a visitor last looked at. They may come back to it after it has filled.
LAST_TABLE = "last_table"


def way_in(request: HttpRequest, match: Match, seats: list[Seat]) -> dict[str, object]:
    """What a waiting room offers to somebody who has no seat: only what would not be refused."""
    member = request.user if isinstance(request.user, Member) else None
    if member is None and match.visibility == Visibility.PRIVATE:
        _admit(request, match, seats)
    try:
        starting.check_may_sit(read_table(match.pk).table, member)
    except Refusal as refusal:
        return {"barred": refusal}
    if member is not None:
        return {}
    as_guest = may_be_guest(request) and not match.rated
    return {"guest_form": GuestForm(request) if as_guest else None}


def _admit(request: HttpRequest, match: Match, seats: list[Seat]) -> None:
    """A private table's link is an invitation to the club, from a member who sits there."""
    members = [seat.member.pk for seat in seats if seat.member and not seat.member.is_guest]
    if members:
        admit(request, match.host_id if match.host_id in members else members[0], table=match.pk)
    if request.session.get(LAST_TABLE) != match.pk:
        request.session[LAST_TABLE] = match.pk


def seat_guest(request: HttpRequest, match: Match, form: GuestForm) -> bool:
    """False if the form has errors. After a Refusal no guest is left holding the name."""
    with transaction.atomic():
        if not (guest := form.save()):
            return False
        tables.join(match.pk, guest, request.POST.get("entropy", ""))
    sign_in_guest(request, guest)
    return True


def seat_newcomer(request: HttpRequest, match: Match) -> None:
    """Ends "Sign up to take a seat", which comes back as `?sit=ENTROPY`.

    A link must not be able to seat anybody else, so this is only for a member who joined the club
    after the table was opened, and has never had a seat.
    """
    member = request.user
    if not isinstance(member, Member) or member.joined_at < match.created_at:
        return
    if not Seat.objects.filter(member=member).exists():
        try:
            tables.join(match.pk, member, request.GET["sit"])
        except Refusal as refusal:
            messages.info(request, refusal.detail)


def play_now_offer(request: HttpRequest) -> dict[str, str] | None:
    """What the "Play now" button sends, if it is offered.

    The seed comes from a ticket in the form, so that looking at a page stores nothing.
    """
    if not (request.user.is_authenticated or may_be_guest(request)):
        return None
    ticket = secrets.token_hex(16)
    return {"ticket": ticket, "commitment": commitment(_seed_of(ticket))}


def play_now(request: HttpRequest) -> HttpResponse:
    entry = CATALOG.get(request.POST.get("game", ""))
    if entry is None:
        return redirect("home")
    member = request.user if isinstance(request.user, Member) else None
    if member is None and (refused := refuse_guest(request, "")):
        return refused
    ticket = request.POST.get("ticket")
    try:
        with transaction.atomic():
            host = member or GuestForm.with_any_name(request).save()
            if host is None:
                raise Refusal("try_again")
            bot = bot_for(host.pk, entry.rules), ""
            table = tables.open_table(
                host,
                Setup(entry.rules.key, entry.usual_seats, visibility=Visibility.PRIVATE),
                entropy=request.POST.get("entropy", ""),
                seed=_seed_of(ticket) if ticket else "",
                bots=[bot] * (entry.usual_seats - 1),
            )
    except Refusal as refusal:
        messages.error(request, refusal.detail)
        return redirect("home")
    if member is None:
        sign_in_guest(request, host)
    return redirect("match", table.id)


def _seed_of(ticket: str) -> str:
    return salted_hmac("play now", ticket, algorithm="sha256").hexdigest()
