"""The front page for visitors, the lobby for members, and the way to the next match that waits."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.blocks import blocked_ids
from accounts.models import Member
from accounts.notices import outbox
from games.access.caller import caller_of
from games.catalog import all_games
from games.deals.standings import open_attempts, streak
from games.lists.paging import page_number
from games.lobby import lists
from games.lobby.club_part import LobbyReader, regions_for
from games.lobby.turns import ended_unseen, match_counts, own_stamps, running_matches, waiting_ids
from games.models import Pace
from games.serving.live_regions import render_live
from games.tables.ladder import Rung, own_climbs
from games.tables.pages.bot_forms import PracticeForm, rung_for
from games.tables.promised_seed import promised_commitment

MATCHES_SHOWN = 3
MOST_DUELS = 3


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if isinstance(request.user, Member):
        return _lobby(request, request.user)
    tables, watch = lists.for_visitors()
    context: dict[str, object] = {"games": all_games(), "tables": tables, "watch": watch}
    return render_live(request, "lobby/front.html", context)


def _lobby(request: HttpRequest, member: Member) -> HttpResponse:
    """A refresh has only the member's own part, as the socket brings the rest."""
    kept_apart, refreshing = blocked_ids(member.pk), "X-Live-Regions" in request.headers
    context = _own_part(request, member, kept_apart) | {"refreshing": refreshing}
    if not refreshing:
        reader = LobbyReader(
            caller_of(request), get_language(), page_number(request.GET.get("page"))
        )
        for values in regions_for([reader], {member.pk: kept_apart})[0].values():
            context |= values
    return render_live(request, "lobby/lobby.html", context)


def _own_part(request: HttpRequest, member: Member, kept_apart: set[int]) -> dict[str, object]:
    """What is this member's alone. Its size does not depend on how many matches they have."""
    # First, so that a change made during the other reads leaves the stamp behind.
    stamp, _ = own_stamps({member.pk})[member.pk]
    invitations = lists.invitations_to(member, kept_apart)
    running, waiting = match_counts(member.pk)
    # A link to the rest would take the room of one more row.
    shows_all = request.GET.get("matches") == "all" or running <= MATCHES_SHOWN + 1
    by_post = any(each.match.pace == Pace.CORRESPONDENCE for each in invitations)
    attempts = [] if member.is_guest else open_attempts(member)
    bot_form = PracticeForm.as_last_time(request)
    return {
        "stamp": stamp,
        "game_count": len(all_games()),
        "mine": running_matches(member, None if shows_all else MATCHES_SHOWN),
        "match_count": 0 if shows_all else running,
        "turn_count": waiting,
        "ended": ended_unseen(member),
        "invitations": invitations,
        "unreachable": by_post and not outbox.can_reach(member),
        "duels": [each for each in attempts if not each.day][:MOST_DUELS],
        "deals_played": sum(bool(each.day and each.ended_at) for each in attempts),
        "streak": 0 if member.is_guest else streak(member),
        "bot_form": bot_form,
        "opponents": _opponents(member, bot_form["bot"].value()),
        "commitment": promised_commitment(request),
    }


def _opponents(member: Member, choice: str) -> list[tuple[str, Rung | None]]:
    """For each game, the ladder rung that its button plays, or None if the bot is not a rung."""
    return [(key, rung_for(climb, choice)) for key, climb in own_climbs(member.pk).items()]


@never_cache
@login_required
def next_turn(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, Member)
    waiting = waiting_ids(request.user.pk)
    if (after := request.GET.get("after", "")) in waiting:
        at = waiting.index(after)
        waiting = waiting[at + 1 :] + waiting[:at]
    return redirect("match", waiting[0]) if waiting else redirect("home")
