"""The "Play now" button: one tap to a match against bots, as a guest if need be."""

import secrets

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.crypto import salted_hmac

from accounts.guests import GuestForm, refuse_guest, sign_in_guest
from accounts.invitations import may_be_guest
from accounts.models import Member
from games.catalog import CATALOG
from games.engine.setup import Setup
from games.models import Visibility
from games.refusals import Refusal
from games.rules.fair_shuffle import commitment
from games.tables import open_tables
from games.tables.pages.bot_forms import bot_for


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
            table = open_tables.open_table(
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
