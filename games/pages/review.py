"""The pages of a finished match: its review, its record and the check of its shuffles."""

from django.contrib.auth.views import redirect_to_login
from django.db.models import prefetch_related_objects
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.catalog import CATALOG
from games.engine.caller import caller_of
from games.models import Match, Status
from games.pages.lessons import lessons_context
from games.queries.access import visible_match
from games.queries.paging import page_number
from games.queries.records import played_match, record_of
from games.queries.seats import seats_with_members
from games.refusals import Refusal
from games.rules.record import BadRecord, check_record


@require_safe
@cache_control(private=True)
def review(request: HttpRequest, match_id: str) -> HttpResponse:
    try:
        match = _visible(request, match_id)
    except Http404:
        if request.user.is_authenticated:
            raise
        return redirect_to_login(request.get_full_path())
    if match.tried_from:
        return redirect("review", match.tried_from)
    if match.status != Status.FINISHED:
        return render(request, "history/review/unfinished.html", {"match": match}, status=409)
    prefetch_related_objects([match], seats_with_members())
    page = page_number(request.GET.get("page"))
    context = CATALOG[match.game].review(played_match(match, caller_of(request)), page)
    context |= lessons_context(request, match, ask=True)
    return render(request, f"history/review/{match.game}.html", {"match": match, **context})


@require_safe
@cache_control(private=True)
def record(request: HttpRequest, match_id: str) -> HttpResponse:
    match = _visible(request, match_id)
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
    """For browsers that cannot hash, as on plain http."""
    match = _visible(request, match_id)
    if match.status != Status.FINISHED or match.tried_from:
        return _no_record(match)
    try:
        check_record(record_of(match))
    except BadRecord:
        return JsonResponse({"ok": False})
    return JsonResponse({"ok": True})


def _visible(request: HttpRequest, match_id: str) -> Match:
    try:
        return visible_match(match_id, caller_of(request))
    except Refusal:
        raise Http404 from None


def _no_record(match: Match) -> JsonResponse:
    refusal = Refusal("tried_again" if match.tried_from else "not_finished")
    return JsonResponse({"code": refusal.code, "detail": refusal.detail}, status=refusal.status)
