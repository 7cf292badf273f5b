"""The leaderboard of one game."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.catalog import CATALOG, all_games
from games.engine.caller import caller_of
from games.models.rating_scale import FIRST_POINTS, PROVISIONAL_MATCHES
from games.queries import figures
from games.queries.paging import page_of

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
