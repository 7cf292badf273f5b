"""A member's page."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import formats, timezone
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.blocks import blocked_ids, has_blocked
from accounts.models import Member
from accounts.presence import online_since
from games.access.caller import Caller, caller_of
from games.catalog import CATALOG
from games.history import figures
from games.history.figures import RatingPoint, ShownRating
from games.history.finished import Filters, find_matches, matches_in_play
from games.lists.members import with_profile
from games.lists.paging import page_from
from games.rules.contract import Game
from games.tables.ladder import Climb, climb_of
from games.tables.pages.bot_forms import PracticeForm
from games.tables.promised_seed import promised_commitment
from games.tournaments.listing import won_by
from games.wording.charts import Axis, Chart, Series, line_chart, number_axis

LATEST_MATCHES = 8
RIVALS_A_PAGE = 8
MOST_WINS = 60
CHARTED_MATCHES = 100


class GameFigures(NamedTuple):
    game: Game[Any]
    figures: Counter[str]
    rating: ShownRating | None
    chart: Chart | None
    career_template: str | None
    climb: Climb | None


@require_safe
@never_cache
def profile(request: HttpRequest, name: str) -> HttpResponse:
    member = with_profile(name)
    if member is None:
        raise Http404
    caller = caller_of(request)
    context: dict[str, object] = {
        "member": member,
        "own": request.user == member,
        "online": member.last_seen_at is not None and member.last_seen_at >= online_since(),
        "games": _games(caller, member),
        "won": won_by(caller, member.pk, MOST_WINS),
        "playing": matches_in_play(caller, member, LATEST_MATCHES),
        "latest": find_matches(caller, Filters(member), size=LATEST_MATCHES),
        "page": page_from(
            partial(figures.rivals, caller, member), request.GET.get("page"), RIVALS_A_PAGE
        ),
    }
    if request.user == member:
        context["private_practice"] = PracticeForm.as_last_time(request)["private"].value()
        context["commitment"] = promised_commitment(request)
    elif isinstance(request.user, Member):
        context["blocked"] = has_blocked(request.user.pk, member.pk)
        context["may_invite"] = caller.is_member and member.pk not in blocked_ids(request.user.pk)
        context["own_rivalry"] = figures.own_rivalry(request.user, member)
    return render(request, "history/profile.html", context)


def _games(caller: Caller, member: Member) -> list[GameFigures]:
    tallies = figures.tallies(caller, [member.pk])
    ratings = figures.ratings_of(caller, member)
    return [
        GameFigures(
            entry.rules,
            tallies[member.pk, key],
            ratings.get(key),
            _rating_chart(figures.rating_points(caller, member, key, CHARTED_MATCHES)),
            f"history/career/{key}.html" if entry.career else None,
            climb_of(key, tallies[member.pk, key]),
        )
        for key, entry in CATALOG.items()
    ]


def _rating_chart(rated: Sequence[RatingPoint]) -> Chart | None:
    """The chart has one step for each match.

    On a time axis, one evening's matches would overlap.
    """
    if not rated:
        return None
    points = [rated[0].points - rated[0].change, *(each.points for each in rated)]
    since, until = (
        formats.date_format(timezone.localtime(each.at), gettext("j M Y"))
        for each in (rated[0], rated[-1])
    )
    last = len(rated)
    facts = {"first": points[0], "since": since, "last": points[-1], "until": until}
    return line_chart(
        gettext("Rating: from %(first)s on %(since)s to %(last)s on %(until)s") % facts,
        Axis(0, last, [(0, since), (last, until)]),
        number_axis(min(points), max(points)),
        [Series("", list(enumerate(points)), [(last, points[-1])])],
    )
