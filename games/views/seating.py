"""The buttons of the waiting room, and the answers to an invitation."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.models import Member
from games.actions import invitations, lobby
from games.forms.bots import BotForm
from games.models import Match, Status
from games.queries.access import visible_match
from games.refusals import Refusal
from games.views.waiting_room import waiting_room

Button = Callable[[HttpRequest, Match, Member], HttpResponse | None]


def button(act: Button) -> Callable[..., HttpResponse]:
    """Leads back to the table unless `act` answers, with any refusal as a message."""

    @login_required
    @wraps(act)
    def view(request: HttpRequest, match_id: str) -> HttpResponse:
        assert isinstance(request.user, Member)
        match = None
        try:
            match = visible_match(match_id, request.user)
            # A GET comes from signing in again, or from changing language.
            if request.method == "POST" and (response := act(request, match, request.user)):
                return response
        except Refusal as refusal:
            messages.error(request, refusal.detail)
        return redirect(match or "home")

    return view


@button
def join(request: HttpRequest, match: Match, member: Member) -> None:
    lobby.join(match.pk, member, entropy=request.POST.get("entropy", ""))


@button
def leave(request: HttpRequest, match: Match, member: Member) -> HttpResponse:
    lobby.leave_table(match.pk, member)
    return redirect("home")


@button
def start(request: HttpRequest, match: Match, member: Member) -> None:
    lobby.start_now(match.pk, member)


@button
def add_bot(request: HttpRequest, match: Match, member: Member) -> None:
    form = BotForm(request.POST)
    if not form.is_valid():
        raise Refusal("unknown_bot")
    lobby.add_bot(match.pk, member, *form.chosen_for(match.rules))
    form.remember(request)


@button
def remove_bot(request: HttpRequest, match: Match, member: Member) -> None:
    bots = {str(seat.number): seat.number for seat in match.seats.filter(member=None)}
    seat = bots.get(request.POST.get("seat", ""))
    if seat is None:
        raise Refusal("unknown_bot")
    lobby.remove_bot(match.pk, member, seat)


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
