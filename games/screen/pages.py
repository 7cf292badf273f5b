"""The screen's own page, what that page polls, and the page on which a phone pairs it."""

import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from functools import wraps

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.club import club_settings
from accounts.links import club_link
from accounts.models import Screen
from games.access.caller import Caller, caller_of, member_of
from games.access.screens import hash_of, screen_of
from games.engine.payloads import milliseconds
from games.models import Tournament
from games.refusals import Refusal
from games.rules.events import Json
from games.screen import pairing
from games.screen.following import subject_of
from games.screen.scenes import scene_of, tournament_scene
from games.tournaments.listing import visible_tournament


def for_screens(view: Callable[[Json], HttpResponse]) -> Callable[..., HttpResponse]:
    """Gives the browser its secret, and the view what to show, in the member's language."""

    @require_safe
    @never_cache
    @wraps(view)
    def wrapper(request: HttpRequest, tournament_id: str = "") -> HttpResponse:
        name = settings.SCREEN_COOKIE_NAME
        if not hash_of(request):
            request.COOKIES[name] = secrets.token_urlsafe(32)
        screen = screen_of(request)
        member = screen and screen.member
        language = member and (member.language or member.browser_language)
        with translation.override(language or translation.get_language()):
            response = view(_showing(request, screen, tournament_id))
        age = settings.SESSION_COOKIE_AGE
        response.set_cookie(name, request.COOKIES[name], age, httponly=True, samesite="Lax")
        return response

    return wrapper


@for_screens
def screen_page(showing: Json) -> HttpResponse:
    context = {"showing": showing, "club_name": club_settings().name}
    return HttpResponse(render_to_string("screen/screen.html", context))


@for_screens
def scene(showing: Json) -> HttpResponse:
    return JsonResponse(showing)


def _showing(request: HttpRequest, screen: Screen | None, tournament_id: str) -> Json:
    """A tournament's address shows that tournament, or a code if this browser may not see it."""
    tournament_id = tournament_id or request.GET.get("tournament", "")
    tournament = _visible(tournament_id, caller_of(request))
    if screen:
        pairing.note_on(screen)
        tournament = tournament or _visible(tournament_id, Caller.of(screen.member))
    if tournament:
        viewer = screen.member if screen else request.user
        shown = tournament_scene(tournament, viewer, request.GET.get("version", ""))
    else:
        shown = scene_of(request, screen)
    return shown._asdict() | {
        # The page loads itself again when this changes, as it does after an upgrade.
        "edition": f"{settings.STATIC_URL} {translation.get_language()}",
        "four_colours": bool(screen and screen.member.four_colours),
        "tournament": tournament_id,
        "now": milliseconds(time.time()),
    }


def _visible(tournament_id: str, caller: Caller) -> Tournament | None:
    with suppress(Refusal):
        return visible_tournament(tournament_id, caller)
    return None


@login_required
@never_cache
def pair_page(request: HttpRequest) -> HttpResponse:
    """A link only fills the code in, so that nobody pairs a stranger's screen by following one."""
    member, asked = member_of(request), request.POST if request.method == "POST" else request.GET
    tournament = _visible(asked.get("tournament", ""), caller_of(request))
    chosen, refusal = tournament.pk if tournament else "", None
    if "unpair" in request.POST:
        pairing.unpair(member)
        messages.success(request, _("The screen no longer follows you."))
        return redirect("screen-pair")
    if "show" in request.POST:
        member.screens.update(tournament_id=chosen)
        return redirect(tournament or "screen-pair")
    if request.method == "POST":
        try:
            subject = subject_of(pairing.pair(request, asked.get("code", ""), chosen))
        except Refusal as refused:
            refusal = refused
        else:
            messages.success(request, _("The screen follows you now."))
            return redirect(tournament or (subject if subject and not subject.ended_at else "home"))
    screens = list(member.screens.order_by("pk"))
    context = {
        "code": asked.get("code", ""),
        "refusal": refusal,
        "tournament": tournament,
        "screens": screens,
        "shown": _visible(screens[-1].tournament_id, caller_of(request)) if screens else None,
        "address": club_link("/screen/"),
    }
    return render(request, "screen/pair.html", context, status=refusal.status if refusal else 200)
