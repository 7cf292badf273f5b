"""The pages of a finished match: its review, its record and the check of its shuffles."""

from django.contrib.auth.views import redirect_to_login
from django.db.models import prefetch_related_objects
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.access.caller import caller_of
from games.access.matches import is_hidden_for_a_duel, match_or_404
from games.catalog import CATALOG
from games.engine.records import record_of
from games.history.reviews.lessons import lessons_context
from games.history.reviews.played import played_match
from games.lists.match_rows import seats_with_members
from games.lists.paging import page_number
from games.models import Match, Status
from games.refusals import Refusal
from games.rules.record import BadRecord, check_record


@require_safe
@cache_control(private=True)
def review(request: HttpRequest, match_id: str) -> HttpResponse:
    try:
        match = match_or_404(request, match_id)
    except Http404:
        if is_hidden_for_a_duel(match_id, caller_of(request)):
            return redirect("match", match_id)  # That page says why it is hidden.
        if request.user.is_authenticated:
            raise
        return redirect_to_login(request.get_full_path())
    if match.tried_from:
        return redirect("review", match.tried_from)
    if match.status != Status.FINISHED:
        return render(request, "history/review/unfinished.html", {"match": match}, status=409)
    prefetch_related_objects([match], seats_with_members())
    page = page_number(request.GET.get("page"))
    played = played_match(match, caller_of(request))
    context = CATALOG[match.game].review(played, page)
    context |= lessons_context(request, match, played, ask=True)
    return render(request, f"history/review/{match.game}.html", {"match": match, **context})


@require_safe
@cache_control(private=True)
def record(request: HttpRequest, match_id: str) -> HttpResponse:
    match = match_or_404(request, match_id)
    if match.status != Status.FINISHED or match.tried_from:
        return _no_record(match)
    # No member's name goes into the file's name.
    name = f"{match.game}-{match.ended_at:%Y-%m-%d}-{match.id}.json"
    response = JsonResponse(record_of(match), json_dumps_params={"ensure_ascii": False})
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


@require_safe
@cache_control(private=True)
def shuffle_check(request: HttpRequest, match_id: str) -> HttpResponse:
    """Verifies the record on the server, for browsers that cannot hash, as on plain http."""
    match = match_or_404(request, match_id)
    if match.status != Status.FINISHED or match.tried_from:
        return _no_record(match)
    try:
        check_record(record_of(match))
    except BadRecord:
        return JsonResponse({"ok": False})
    return JsonResponse({"ok": True})


def _no_record(match: Match) -> JsonResponse:
    return Refusal("tried_again" if match.tried_from else "not_finished").json_response()
