"""A night's score and its matches."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games.access.caller import caller_of
from games.access.matches import match_or_404
from games.history.nights import night_of


@require_safe
def night(request: HttpRequest, match_id: str) -> HttpResponse:
    match = match_or_404(request, match_id)
    matches, score = night_of(caller_of(request), match)
    if not matches:
        return redirect(match)
    return render(request, "history/night.html", {"matches": matches, "score": score})
