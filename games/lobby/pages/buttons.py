"""The buttons of the lobby, and the one that fills a table of "Play anyone" with bots."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import Member
from accounts.views.access import for_members
from games.access.caller import caller_of
from games.catalog import CATALOG
from games.lobby import evenings, play_anyone
from games.lobby.together import play_together
from games.models import Match, Tournament
from games.refusals import Refusal
from games.tables import open_tables
from games.tables.pages.bot_forms import BotForm, bot_for
from games.tables.pages.new_table import usual_setup
from games.tables.pages.waiting_room import button
from games.tables.promised_seed import take_promised_seed
from games.tournaments import entering
from games.tournaments.listing import visible_tournament


@for_members
def together(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method != "POST":
        return redirect("home")
    game, pace, entropy = (request.POST.get(name, "") for name in ("game", "pace", "entropy"))
    try:
        if game not in CATALOG:
            raise Refusal("bad_setup", cause=gettext("Choose a game."))
        setup = usual_setup(member, CATALOG[game].rules, {"pace": pace})
        seed = take_promised_seed(request)
        if "own" in request.POST:
            match_id = open_tables.open_table(member, setup, entropy=entropy, seed=seed).id
        else:
            match_id = play_together(member, setup, entropy, seed)
    except Refusal as refusal:
        messages.error(request, refusal.detail)
        return redirect("home")
    return redirect("match", match_id)


@for_members
def answer_invitation(request: HttpRequest, member: Member, tournament_id: str) -> HttpResponse:
    """Accepting near the start leads to the tournament's page, which checks the member in."""
    answer = request.POST.get("answer")
    try:
        tournament = visible_tournament(tournament_id, caller_of(request))
        if answer == "seen":
            evenings.dismiss_news(tournament.pk, member.pk)
        elif answer == "no":
            entering.leave(tournament.pk, member)
        elif answer == "yes":
            entering.join(tournament.pk, member)
            is_running = tournament.status == Tournament.Status.RUNNING
            if is_running or tournament.check_in_is_open(timezone.now()):
                return redirect(tournament)
            words = gettext("You are signed up for %(name)s.")
            messages.success(request, words % {"name": tournament.name})
    except Refusal as refusal:
        messages.error(request, refusal.detail)
    return redirect("home")


@button
def fill(request: HttpRequest, match: Match, member: Member) -> None:
    """Fills the free seats with the kind of bot that the member last chose."""
    last = BotForm.as_last_time(request)
    bot = bot_for(member.pk, match.rules, last["bot"].value())
    play_anyone.fill_with_bots(match.pk, member, bot)
