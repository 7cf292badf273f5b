"""The leaderboards: by rating in one game, and by the points of a month or a year."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.access.caller import caller_of
from games.catalog import CATALOG, all_games
from games.history import figures, scores
from games.lists.paging import page_of
from games.models.rating_scale import FIRST_POINTS, PROVISIONAL_MATCHES
from games.refusals import Refusal

LEADERS_A_PAGE = 25


@require_safe
def leaderboard(request: HttpRequest, game: str) -> HttpResponse:
    if game not in CATALOG:
        raise Http404
    caller = caller_of(request)
    leaders = figures.leaders(caller, game)
    page = page_of(leaders, request.GET.get("page"), LEADERS_A_PAGE)
    tallies = figures.tallies(caller, [rating.member_id for rating in page])
    context = {
        "key": game,
        "game": CATALOG[game].rules,
        "games": all_games(),
        "page": page,
        "rows": [
            (rank, rating, tallies[rating.member_id, game])
            for rank, rating in enumerate(page, page.start_index())
        ],
        "own": leaders.filter(member=caller.member_id).first() if caller.member_id else None,
        "first_points": FIRST_POINTS,
        "provisional_matches": PROVISIONAL_MATCHES,
    }
    return render(request, "history/leaderboard.html", context)


@require_safe
def points(request: HttpRequest) -> HttpResponse:
    caller, game = caller_of(request), request.GET.get("game", "")
    try:
        period = scores.Period.named(request.GET.get("period", "month"))
        standings = scores.standings(caller, period, game)
    except Refusal:
        raise Http404 from None
    context = {
        "key": game,
        "games": all_games(),
        "period": period,
        "page": page_of(standings, request.GET.get("page"), LEADERS_A_PAGE),
        "own": scores.own_score(caller, period, game),
    }
    return render(request, "history/points.html", context)
