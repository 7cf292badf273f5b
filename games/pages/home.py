"""The front page for visitors, the lobby for members, and the way to the next match that waits."""

from datetime import datetime
from functools import partial
from typing import NamedTuple

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.blocks import blocked_ids
from accounts.models import Member
from accounts.notices import outbox
from games.actions.promised_seed import promised_commitment
from games.catalog import all_games
from games.engine.caller import Caller, caller_of
from games.models import Pace
from games.pages.forms.bots import PracticeForm, rung_for
from games.pages.live_regions import render_live
from games.queries import club_news, lobby, tournaments
from games.queries.access import may_look_around
from games.queries.ladder import Rung, own_climbs
from games.queries.members import online_members
from games.queries.paging import page_from
from games.queries.turns import ended_unseen, running_matches, waiting_ids
from games.wording.markdown import as_html, as_plain

TABLES_A_PAGE = 15
TABLES_FOR_VISITORS = 6
MOST_ONLINE = 24
MOST_COMING = 4


class Outcome(NamedTuple):
    at: datetime | None
    words: str
    url: str


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if isinstance(request.user, Member):
        return _lobby(request, request.user)
    context: dict[str, object] = {
        "games": all_games(),
        "tables": lobby.open_tables(caller_of(request), (), (), 0, TABLES_FOR_VISITORS),
        "watch": lobby.matches_to_watch(caller_of(request), ()),
    }
    return render_live(request, "lobby/front.html", context)


def _lobby(request: HttpRequest, member: Member) -> HttpResponse:
    caller, kept_apart = caller_of(request), blocked_ids(member.pk)
    pinned = club_news.announcement() if caller.is_member else None
    mine = running_matches(member)
    invitations = lobby.invitations_to(member, kept_apart)
    tables = partial(lobby.open_tables, caller, kept_apart, [each.pk for each in invitations])
    by_post = any(each.match.pace == Pace.CORRESPONDENCE for each in invitations)
    bot_form = PracticeForm.as_last_time(request)
    context: dict[str, object] = {
        "mine": mine,
        "ended": ended_unseen(member),
        "turn_count": sum(running.waits for running in mine),
        "invitations": invitations,
        "unreachable": by_post and not outbox.can_reach(member),
        "page": page_from(tables, request.GET.get("page"), TABLES_A_PAGE),
        "watch": lobby.matches_to_watch(caller, kept_apart),
        "online": caller.is_member and online_members({member.pk, *kept_apart}, MOST_ONLINE),
        "announcement": pinned and {"html": as_html(pinned.text), "plain": as_plain(pinned.text)},
        "wishes": lobby.wishes(member, kept_apart) if may_look_around(caller) else [],
        "coming": tournaments.coming_up(caller, MOST_COMING),
        "results": _outcomes(caller, kept_apart),
        "refreshing": "X-Live-Regions" in request.headers,
        "games": all_games(),
        "bot_form": bot_form,
        "opponents": _opponents(member, bot_form["bot"].value()),
        "commitment": promised_commitment(request),
    }
    return render_live(request, "lobby/lobby.html", context)


def _opponents(member: Member, choice: str) -> list[tuple[str, Rung | None]]:
    """For each game, the rung that a tap on it plays, if the chosen bot is one."""
    return [(key, rung_for(climb, choice)) for key, climb in own_climbs(member.pk).items()]


def _outcomes(caller: Caller, kept_apart: set[int]) -> list[Outcome]:
    """The winners of tournaments, and then of matches."""
    titles = [
        Outcome(
            at,
            gettext("%(name)s won %(tournament)s") % {"name": name, "tournament": tournament},
            f"/tournaments/{pk}/",
        )
        for name, pk, tournament, at in club_news.recent_titles(caller, kept_apart)
    ]
    words = gettext("%(name)s won at %(game)s")
    return titles + [
        Outcome(
            win.ended_at,
            words % {"name": win.name, "game": win.game_name},
            f"/matches/{win.match_id}/review/",
        )
        for win in club_news.recent_wins(caller, kept_apart)
    ]


@never_cache
@login_required
def next_turn(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, Member)
    waiting = waiting_ids(request.user.pk)
    if (after := request.GET.get("after", "")) in waiting:
        at = waiting.index(after)
        waiting = waiting[at + 1 :] + waiting[:at]
    return redirect("match", waiting[0]) if waiting else redirect("home")
