"""Opening a table: from the form, or against bots in one click."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext, ngettext

from accounts.models import Member
from accounts.notices import outbox
from games.actions import invitations
from games.actions.promised_seed import open_promised_table, promised_commitment, take_promised_seed
from games.catalog import CATALOG, all_games
from games.engine.setup import Setup
from games.models import Pace, Visibility
from games.pages.forms.bots import PracticeForm
from games.pages.forms.table import TableForm
from games.pages.live_regions import render_live
from games.refusals import Refusal
from games.rules.contract import Game
from games.wording.durations import rough_duration

# Assumptions about people, not measurements.
LIVE_TURN_SECONDS = 10
RACE_CARD_SECONDS = 2
SHARE_OF_A_TURN_USED = 1 / 4


@login_required
def new_table(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, Member)
    game = _game(request.GET.get("game", "")) or all_games()[0]
    guest = _guest(request, request.user)
    if request.method != "POST":
        # At a listed table a stranger could take the invitee's seat.
        for_guest = {"seats": game.seats[0], "visibility": Visibility.PRIVATE} if guest else {}
        form = TableForm.starting_from(game, for_guest | request.GET.dict())
    elif (form := TableForm(game, request.POST)).is_valid():
        try:
            match_id = _open(request, request.user, form.setup())
        except Refusal as refusal:
            form.add_error(None, refusal.detail)
        else:
            if guest:
                _invite(request, match_id, request.user, guest)
            return redirect("match", match_id)
    return render_live(
        request, "lobby/new_table.html", _context(request, request.user, form, guest)
    )


@login_required
def play_bot(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, Member)
    game = _game(request.POST.get("game", ""))
    form = PracticeForm(request.POST)
    if game is None or not form.is_valid():
        if request.method == "POST":
            messages.error(request, Refusal("unknown_bot").detail)
        return redirect("home")
    form.remember(request)
    try:
        return redirect("match", _open_against_bots(request, request.user, game, form))
    except Refusal as refusal:
        messages.error(request, refusal.detail)
        return redirect("home")


def _game(key: str) -> Game[Any] | None:
    return CATALOG[key].rules if key in CATALOG else None


def _guest(request: HttpRequest, host: Member) -> Member | None:
    if "invite" not in request.GET:
        return None
    return Member.objects.named(request.GET["invite"]).exclude(pk=host.pk).first()


def _open_against_bots(
    request: HttpRequest, host: Member, game: Game[Any], form: PracticeForm
) -> str:
    seats = CATALOG[game.key].usual_seats
    visibility = Visibility.PRIVATE if form.cleaned_data["private"] else Visibility.PUBLIC
    setup = Setup(game.key, seats, CATALOG[game.key].preferred, visibility=visibility)
    return _open(request, host, setup, [form.chosen_for(game)] * (seats - 1))


def _open(
    request: HttpRequest, host: Member, setup: Setup, bots: Sequence[tuple[str, str]] = ()
) -> str:
    return open_promised_table(
        host,
        setup,
        shown=request.POST.get("commitment", ""),
        seed=take_promised_seed(request),
        entropy=request.POST.get("entropy", ""),
        bots=bots,
    )


def _invite(request: HttpRequest, match_id: str, host: Member, guest: Member) -> None:
    try:
        invitations.invite(match_id, host, guest.name)
    except Refusal as refusal:
        messages.error(request, refusal.detail)


def _context(
    request: HttpRequest, member: Member, form: TableForm, guest: Member | None
) -> dict[str, object]:
    setup = form.setup_so_far()
    return {
        "form": form,
        "games": all_games(),
        "guest": guest,
        "estimate": setup and _estimate(setup),
        "could_be_shorter": setup and form.could_be_shorter(setup),
        "commitment": promised_commitment(request),
        "unreachable": not outbox.can_reach(member),
    }


def _estimate(setup: Setup) -> str:
    """How long the match will take."""
    entry = CATALOG[setup.game]
    turns = entry.expected_turns(setup.seats, setup.options)
    if setup.pace == Pace.LIVE:
        each = LIVE_TURN_SECONDS if entry.rules.has_turns else RACE_CARD_SECONDS
        return gettext("Takes about %(time)s.") % {"time": rough_duration(turns * each)}
    assert setup.turn_seconds
    words = ngettext(
        "About %(turns)d turn: %(time)s, if each takes a quarter of the time allowed.",
        "About %(turns)d turns: %(time)s, if each takes a quarter of the time allowed.",
        turns,
    )
    time = rough_duration(turns * setup.turn_seconds * SHARE_OF_A_TURN_USED)
    return words % {"turns": turns, "time": time}
