"""The buttons of "Play anyone": in the lobby, and in the waiting room that it leads to."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.models import Member
from accounts.views.access import for_members
from games.actions import play_anyone
from games.actions.promised_seed import take_promised_seed
from games.models import Match
from games.pages.forms.bots import BotForm, bot_for
from games.pages.waiting_room import button
from games.refusals import Refusal


@for_members
def seek(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method != "POST":
        return redirect("home")
    game, pace, entropy = (request.POST.get(name, "") for name in ("game", "pace", "entropy"))
    try:
        table = play_anyone.play_anyone(member, game, pace, entropy, take_promised_seed(request))
    except Refusal as refusal:
        messages.error(request, refusal.detail)
        return redirect("home")
    return redirect("match", table.id)


@button
def fill(request: HttpRequest, match: Match, member: Member) -> None:
    """With the kind of bot that the member last chose."""
    last = BotForm.as_last_time(request)
    bot = bot_for(member.pk, match.rules, last["bot"].value())
    play_anyone.fill_with_bots(match.pk, member, bot, last["speed"].value())
