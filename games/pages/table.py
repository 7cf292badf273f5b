"""The page of a match: the waiting room while it is open, and then the table."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import Member
from games.actions.promised_seed import promised_commitment
from games.engine.caller import caller_of
from games.models import Match, Seat, Status
from games.pages.waiting_room import waiting_room
from games.pages.way_in import LAST_TABLE, seat_newcomer
from games.queries.access import visible_match, was_invited
from games.queries.payloads import first_message
from games.refusals import Refusal
from games.wording.seats import distinct_names


@require_safe
@never_cache
def match_page(request: HttpRequest, match_id: str) -> HttpResponse:
    try:
        match = visible_match(match_id, caller_of(request))
        if "sit" in request.GET and request.user.is_authenticated:
            seat_newcomer(request, match)
            return redirect(match)
        if match.status == Status.OPEN:
            return waiting_room(request, match)
        message = first_message(match.id, request.user.pk)
    except Refusal:
        return _turn_away(request, match_id)
    seats = list(match.seats.select_related("member"))
    seated = message["you"] is not None
    player = seats[message["you"]].member if seated else None
    context = {
        "match": match,
        "message": message,
        "seated": seated,
        "has_chat": seated and sum(not seat.bot for seat in seats) > 1,
        "setting": {
            "names": distinct_names(seats),
            "first_match": bool(player and _is_new_to(match.game, player)),
        },
        "rematch": _rematch(request, player, message) if player else {},
        "script": f"js/games/{match.game}.js",
        "style": f"css/games/{match.game}.css",
    }
    return render(request, "table/table.html", context)


def _turn_away(request: HttpRequest, match_id: str) -> HttpResponse:
    """Answers somebody who may not see the table.

    Links in mail lead here, often in a browser that is signed out, and sometimes after the table
    has closed.
    """
    if not isinstance(request.user, Member):
        return redirect_to_login(request.get_full_path())
    came_for_a_seat = "sit" in request.GET or request.session.get(LAST_TABLE) == match_id
    if not (came_for_a_seat or was_invited(match_id, request.user)):
        raise Http404
    messages.info(request, Refusal("not_open").detail)
    return redirect("home")


def _rematch(request: HttpRequest, player: Member, message: dict[str, Any]) -> dict[str, str]:
    """The rematch's address if the player has a seat in it, or else the hash of its seed."""
    if message["status"] == Status.PLAYING or not message["view"]:
        return {}
    rematch = Match.objects.filter(pk=message["rematch"]).exclude(status=Status.CANCELLED).first()
    if rematch is None:
        return {"commitment": promised_commitment(request)}
    if rematch.seats.filter(member=player).exists():
        return {"address": rematch.get_absolute_url()}
    return {"commitment": rematch.commitment}


def _is_new_to(game: str, player: Member) -> bool:
    return not Seat.objects.filter(member=player, match__game=game, place__isnull=False).exists()
