"""The list of tournaments, a tournament's page and big screen, and that page's buttons."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from io import BytesIO

import segno
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from accounts.invitations import admit, may_be_guest
from accounts.links import club_link
from accounts.models import Member
from games.engine.caller import caller_of
from games.models import Entrant, Tournament
from games.pages.live_regions import render_live
from games.pages.tournament_board import Board
from games.queries.paging import page_of
from games.queries.tournaments import admits_to_club, coming_up, decided, visible_tournament
from games.refusals import Refusal
from games.tournaments import entering, organising
from games.tournaments.calendar_file import calendar_file

MOST_COMING = 100
DECIDED_A_PAGE = 20

Action = Callable[[str, Member], object]


@require_safe
def tournaments(request: HttpRequest) -> HttpResponse:
    caller = caller_of(request)
    context = {
        "coming": coming_up(caller, MOST_COMING),
        "page": page_of(decided(caller), request.GET.get("page"), DECIDED_A_PAGE),
    }
    return render(request, "tournaments/list.html", context)


@require_safe
def tournament_page(request: HttpRequest, tournament_id: str) -> HttpResponse:
    try:
        tournament = shown_tournament(request, tournament_id)
    except Http404:
        if request.user.is_authenticated:
            raise
        return redirect_to_login(request.get_full_path())
    if not request.user.is_authenticated and admits_to_club(tournament.pk):
        admit(request, tournament.organiser_id, table=tournament.pk)
    if isinstance(request.user, Member) and _is_arriving(request, tournament):
        with suppress(Refusal):
            tournament = entering.check_in(tournament.pk, request.user)
    return _render(request, "tournaments/page.html", tournament)


@require_safe
def big_screen(request: HttpRequest, tournament_id: str) -> HttpResponse:
    return _render(request, "tournaments/screen.html", shown_tournament(request, tournament_id))


@cache_control(private=True, no_cache=True)
def qr_code(request: HttpRequest, tournament_id: str) -> HttpResponse:
    picture, path = BytesIO(), shown_tournament(request, tournament_id).get_absolute_url()
    segno.make_qr(club_link(path), error="m").save(picture, kind="svg", light="#fff", omitsize=True)
    return HttpResponse(picture.getvalue(), content_type="image/svg+xml")


@never_cache
def calendar(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = shown_tournament(request, tournament_id)
    if tournament.starts_at is None:
        raise Http404
    name = f"{slugify(tournament.name) or tournament.kind}.ics"
    return HttpResponse(
        calendar_file(tournament),
        content_type="text/calendar; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


@login_required
def take_part(request: HttpRequest, tournament_id: str) -> HttpResponse:
    """A player's buttons. Joining near the start leads to the page, which checks them in."""
    actions = {"join": entering.join, "leave": entering.leave, "check-in": entering.check_in}
    return _press(request, tournament_id, actions)


@login_required
def organise(request: HttpRequest, tournament_id: str) -> HttpResponse:
    def remove(tournament_id: str, by: Member) -> None:
        entrants = Entrant.objects.filter(tournament=tournament_id).values_list("member", flat=True)
        member_id = {str(pk): pk for pk in entrants}.get(request.POST.get("member", ""))
        if member_id is None:
            raise Refusal("unknown_member")
        organising.remove(tournament_id, by, member_id)

    actions: dict[str, Action] = {
        "start": organising.start,
        "skip-break": organising.skip_break,
        "pause": organising.pause,
        "resume": organising.resume,
        "add-round": organising.add_round,
        "drop-round": organising.drop_round,
        "stop-repeating": organising.stop_repeating,
        "remove": remove,
        "end": organising.end,
    }
    return _press(request, tournament_id, actions)


def shown_tournament(request: HttpRequest, tournament_id: str) -> Tournament:
    try:
        return visible_tournament(tournament_id, caller_of(request))
    except Refusal:
        raise Http404 from None


def _press(request: HttpRequest, tournament_id: str, actions: Mapping[str, Action]) -> HttpResponse:
    assert isinstance(request.user, Member)
    tournament = shown_tournament(request, tournament_id)
    # A GET comes from signing in again, and does nothing.
    if action := actions.get(request.POST.get("do", "")):
        try:
            action(tournament.pk, request.user)
        except Refusal as refusal:
            messages.error(request, refusal.detail)
    return redirect(tournament)


def _is_arriving(request: HttpRequest, tournament: Tournament) -> bool:
    """After a forfeit it takes a tap, as the page may be open in front of an empty chair."""
    new = tournament.entrants.filter(
        member=request.user.pk, state=Entrant.State.ENTERED, checked_in_at=None
    )
    prefetch = "prefetch" in request.headers.get("Sec-Purpose", "")
    return not prefetch and tournament.check_in_is_open(timezone.now()) and new.exists()


def _render(request: HttpRequest, template: str, tournament: Tournament) -> HttpResponse:
    board = Board(tournament, request.user)
    as_guest = not request.user.is_authenticated and board.open_to_guests and may_be_guest(request)
    context = {"tournament": tournament, "board": board, "may_be_guest": as_guest}
    return render_live(request, template, context)
