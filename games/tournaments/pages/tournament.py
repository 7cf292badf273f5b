"""The list of tournaments, a tournament's page, and that page's buttons."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from io import BytesIO

import segno
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.utils import timezone, translation
from django.utils.http import content_disposition_header, urlencode
from django.utils.text import slugify
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from accounts.compiled import compiled_for_any
from accounts.invitations import may_be_guest
from accounts.links import club_link
from accounts.models import Member
from accounts.notices import outbox
from games.access.caller import Caller, caller_of
from games.lists.paging import page_of
from games.models import Entrant, Tournament
from games.refusals import Refusal
from games.tournaments import entering, organising
from games.tournaments.calendar_file import calendar_file, calendar_path, subscriber
from games.tournaments.listing import coming_up, decided, visible_tournament
from games.tournaments.pages.board import Board
from games.tournaments.pages.confirmations import confirmation
from games.tournaments.pages.links import admit_by_link, link_for
from games.tournaments.pages.regions import Reader, regions_for

MOST_COMING = 100
DECIDED_A_PAGE = 20

TABLE_FILES = [
    *(f"css/{name}.css" for name in ("table", "table-panel", "table-pieces", "table-visits")),
    *("css/chat.css", "css/rules.css", "img/cards.svg", "js/tables/main.js"),
    *("js/screen/hand-only.js", "js/tournaments/at-table.js"),
]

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
@never_cache
def tournament_page(request: HttpRequest, tournament_id: str) -> HttpResponse:
    admit_by_link(request, tournament_id)
    try:
        tournament = shown_tournament(request, tournament_id)
    except Http404:
        if request.user.is_authenticated:
            raise
        return redirect_to_login(request.get_full_path())
    if isinstance(request.user, Member) and _is_arriving(request, tournament):
        with suppress(Refusal):
            tournament = entering.check_in(tournament.pk, request.user)
    return _render(request, tournament)


@cache_control(private=True, no_cache=True)
def qr_code(request: HttpRequest, tournament_id: str) -> HttpResponse:
    picture, link = BytesIO(), link_for(request, shown_tournament(request, tournament_id))
    segno.make_qr(link, error="m").save(picture, kind="svg", light="#fff", omitsize=True)
    return HttpResponse(picture.getvalue(), content_type="image/svg+xml")


@never_cache
def calendar(request: HttpRequest, tournament_id: str) -> HttpResponse:
    reader = subscriber(tournament_id, request.GET.get("key", ""))
    try:
        caller = Caller.of(reader) if reader else caller_of(request)
        tournament = visible_tournament(tournament_id, caller)
    except Refusal:
        raise Http404 from None
    if tournament.starts_at is None and not reader:
        raise Http404
    if reader:
        translation.activate(reader.mail_language)
        if not reader.has_calendar_app and request.user != reader:
            Member.objects.filter(pk=reader.pk).update(has_calendar_app=True)
    elif isinstance(request.user, Member):
        reader = request.user
    name = f"{slugify(tournament.name) or tournament.kind}.ics"
    return HttpResponse(
        calendar_file(tournament, reader),
        content_type="text/calendar; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


@login_required
def take_part(request: HttpRequest, tournament_id: str) -> HttpResponse:
    """A player's buttons. Joining near the start leads to the page, which checks them in."""
    actions: dict[str, Action] = {
        "join": entering.join,
        "leave": partial(entering.leave, for_good=False),
        "leave-series": partial(entering.leave, for_good=True),
        "check-in": entering.check_in,
    }
    return _press(request, tournament_id, actions)


@login_required
def organise(request: HttpRequest, tournament_id: str) -> HttpResponse:
    def remove(tournament_id: str, by: Member) -> Tournament:
        entrants = Entrant.objects.filter(tournament=tournament_id).values_list("member", flat=True)
        member_id = {str(pk): pk for pk in entrants}.get(request.POST.get("member", ""))
        if member_id is None:
            raise Refusal("unknown_member")
        return organising.remove(tournament_id, by, member_id)

    def number(name: str) -> int | None:
        with suppress(ValueError):
            return int(request.POST.get(name, ""))
        return None

    actions: dict[str, Action] = {
        "start": organising.start,
        "skip-break": partial(organising.skip_break, number=number("round")),
        "pause": organising.pause,
        "resume": organising.resume,
        "add-round": partial(organising.add_round, seen=number("rounds")),
        "drop-round": partial(organising.drop_round, seen=number("rounds")),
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
            changed = action(tournament.pk, request.user)
        except Refusal as refusal:
            messages.error(request, refusal.detail)
        else:
            if action is organising.end and tournament.status == Tournament.Status.PLANNED:
                return redirect("tournament-tell", tournament.pk)
            if isinstance(changed, Tournament) and (
                words := confirmation(request.POST["do"], changed)
            ):
                messages.success(request, words)
    return redirect(tournament)


def _is_arriving(request: HttpRequest, tournament: Tournament) -> bool:
    """Whether opening the page checks the member in.

    After a forfeit it takes a tap, as the page may have been left open.
    """
    prefetch = "prefetch" in request.headers.get("Sec-Purpose", "")
    is_open = not prefetch and tournament.check_in_is_open(timezone.now())
    return is_open and bool(_not_checked_in(tournament.pk, request.user.pk))


@compiled_for_any
def _not_checked_in(tournament_id: str, member_id: int | None) -> QuerySet[Entrant, tuple[int]]:
    entry = Entrant.objects.filter(tournament=tournament_id, member=member_id)
    return entry.filter(state=Entrant.State.ENTERED, checked_in_at=None).values_list("pk")


def _render(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    member = request.user if isinstance(request.user, Member) else None
    asked = {name: value for name in ("round", "all") if (value := request.GET.get(name))}
    reader = Reader(member, asked, member is None and may_be_guest(request))
    board, path = Board(tournament), calendar_path(tournament, member)
    context = {
        name: value for each in regions_for(board, reader).values() for name, value in each.items()
    }
    is_in_league = context["you"]["is_entered"] and not (
        tournament.is_evening or tournament.is_over
    )
    context |= {
        "socket_query": urlencode({"page": "1", **asked, "guest": "1" * reader.may_be_guest}),
        "table_files": partial(_table_files, tournament),
        "is_unreachable": member and is_in_league and not outbox.can_reach(member),
        "link": link_for(request, tournament),
        "calendar": {
            "path": path,
            "link": club_link(path),
            "subscribe": "webcal:" + club_link(path).partition(":")[2],
        },
    }
    return render(request, "tournaments/page.html", context)


def _table_files(tournament: Tournament) -> str:
    """What its tables' pages ask for, apart from what their scripts import."""
    games = dict.fromkeys(tournament.games)
    own = [path for game in games for path in (f"css/games/{game}.css", f"js/games/{game}.js")]
    return " ".join(map(static, TABLE_FILES + own))
