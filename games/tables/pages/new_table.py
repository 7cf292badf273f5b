"""Opening a table: for whoever comes, as a challenge, or against bots."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from accounts.models import Member
from accounts.views.access import for_members
from games.access.matches import match_or_404
from games.catalog import CATALOG, all_games
from games.engine.reading import read_table
from games.engine.setup import Setup
from games.models import Pace, Visibility
from games.refusals import Refusal
from games.rules.contract import Game
from games.serving.live_regions import render_live
from games.tables import challenges, setups
from games.tables.ladder import step_made
from games.tables.pages.bot_forms import PracticeForm
from games.tables.pages.table_form import NO_CLOCK, TableForm
from games.tables.play_on import setup_of
from games.tables.promised_seed import open_promised_table, promised_commitment, take_promised_seed


@for_members
def new_table(request: HttpRequest, member: Member) -> HttpResponse:
    """Asks only for the game, the pace and the rating. The waiting room has the other terms."""
    challenged = _challenged(request, member)
    if request.method == "POST":
        try:
            return redirect("match", _open_own(request, member, challenged))
        except Refusal as refusal:
            messages.error(request, refusal.detail)
            return redirect(request.get_full_path())
    last = member.last_setups.order_by("-used_at").values_list("choices", flat=True).first()
    chosen = (last or {}) | request.GET.dict()
    context: dict[str, object] = {
        "games": all_games(),
        "challenged": challenged,
        "by_correspondence": chosen.get("pace") == Pace.CORRESPONDENCE,
        "rated": chosen.get("rated") in (True, "true", "on"),
        "commitment": promised_commitment(request),
    }
    return render_live(request, "tables/new_table.html", context)


def _open_own(request: HttpRequest, host: Member, challenged: Member | None) -> str:
    game = _game(request.POST.get("game") or request.GET.get("game", ""))
    if game is None:
        raise Refusal("bad_setup", cause=gettext("Choose a game."))
    chosen: dict[str, object] = dict(request.POST.dict())
    linked: dict[str, object] = dict(request.GET.dict())
    if challenged:
        linked = {"seats": game.seats[0], "visibility": Visibility.PRIVATE} | linked
    setup = usual_setup(host, game, chosen, linked)
    invited = [challenged.name] if challenged else []
    match_id = challenges.open_for(host, invited, partial(_open, request, host, setup))
    setups.remember(host, game.key, {"pace": setup.pace, "rated": setup.rated})
    return match_id


def usual_setup(
    host: Member,
    game: Game[Any],
    chosen: Mapping[str, object],
    linked: Mapping[str, object] | None = None,
) -> Setup:
    """The host's last terms for the game, changed by a link and then by their own choices.

    Only a choice of their own that is wrong raises Refusal.
    """
    last = setups.last_choices(host, game.key) | {"rated": False}
    usual = TableForm.starting_from(game, last | dict(linked or {})).choices()
    if TableForm(game, usual | dict(chosen))["rated"].value():
        # These would rule out the rating that was asked for.
        if usual["visibility"] == Visibility.PRIVATE:
            usual["visibility"] = Visibility.MEMBERS
        if str(usual["live_seconds"]) == str(NO_CLOCK):
            usual["live_seconds"] = game.live_turn.default
    sent = TableForm(game, usual | dict(chosen))
    if not sent.is_valid():
        raise Refusal("bad_setup", cause=sent.first_error())
    return sent.setup()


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


@for_members
def play_next_bot(request: HttpRequest, member: Member, match_id: str) -> HttpResponse:
    """Opens a table like the one at which the member beat a rung, against the rung above."""
    match = match_or_404(request, match_id)
    step = step_made(match, member.pk)
    if request.method != "POST" or not (step and step.next):
        return redirect(match)
    setup = setup_of(read_table(match.pk).table)
    bots = [(step.next.bot, "")] * (setup.seats - 1)
    try:
        return redirect("match", _open(request, member, setup, bots))
    except Refusal as refusal:
        messages.error(request, refusal.detail)
        return redirect(match)


def _game(key: str) -> Game[Any] | None:
    return CATALOG[key].rules if key in CATALOG else None


def _challenged(request: HttpRequest, host: Member) -> Member | None:
    if "invite" not in request.GET or host.is_guest:
        return None
    return Member.objects.named(request.GET["invite"]).exclude(pk=host.pk).first()


def _open_against_bots(
    request: HttpRequest, host: Member, game: Game[Any], form: PracticeForm
) -> str:
    seats = CATALOG[game.key].usual_seats
    visibility = Visibility.PRIVATE if form.cleaned_data["private"] else Visibility.PUBLIC
    setup = Setup(game.key, seats, CATALOG[game.key].preferred, visibility=visibility)
    return _open(request, host, setup, [(form.chosen_for(game, host.pk), "")] * (seats - 1))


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
