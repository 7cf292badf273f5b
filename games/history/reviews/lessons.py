"""The part of a review that judges the member's own decisions, and "Try again"."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import prefetch_related_objects
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import Member
from games.access.matches import match_or_404
from games.catalog import CATALOG
from games.catalog.played import PlayedMatch
from games.history.reviews import asking
from games.history.reviews.payloads import chance_words, review_payload
from games.lists.match_rows import seats_with_members
from games.models import Match
from games.refusals import Refusal
from games.wording.seats import distinct_names


def lessons_context(
    request: HttpRequest, match: Match, played: PlayedMatch | None = None, *, ask: bool
) -> dict[str, object]:
    """The lessons' template context, which is empty for a viewer who had no seat.

    The seats should be prefetched with their members.
    """
    member, seats, teacher = request.user, list(match.seats.all()), CATALOG[match.game].teacher
    if not teacher or not isinstance(member, Member):
        return {}
    own = next((seat.number for seat in seats if seat.member_id == member.pk), None)
    if own is None:
        return {}
    review = None if ask else member.reviews.filter(match=match).first()
    try:
        review = review or asking.ask_for_review(match, member)
    except Refusal as refusal:
        return {"own_seat": own, "lessons": {"status": "refused", "detail": refusal.detail}}
    payload, names = review_payload(review, match, played), distinct_names(seats)
    for lesson in filter(None, [*payload["costliest"], payload["best"]]):
        lesson["seats"] = [
            {**shown, "number": number, "name": names[number]}
            for number, shown in enumerate(lesson["view"]["seats"])
        ]
        lesson["own"] = lesson["seats"].pop(own)
        lesson["goal_words"] = teacher.goals[lesson["goal"]]
        for move in (lesson["made"], lesson["other"]):
            move["chance"] = chance_words(move["odds"])
    return {
        "own_seat": own,
        "lessons": payload,
        "position_template": f"history/review/positions/{match.game}.html",
        "setbacks_title": teacher.setbacks_title,
    }


@require_safe
@never_cache
@login_required
def lessons(request: HttpRequest, match_id: str) -> HttpResponse:
    """The lessons section alone, which the review's page polls until the worker is done."""
    match = match_or_404(request, match_id)
    prefetch_related_objects([match], seats_with_members())
    if not (context := lessons_context(request, match, ask=False)):
        raise Http404
    return render(request, "history/review/lessons.html", {"match": match, **context})


@login_required
def try_again(request: HttpRequest, match_id: str, step: int) -> HttpResponse:
    assert isinstance(request.user, Member)
    match = match_or_404(request, match_id)
    if request.method == "POST":
        try:
            return redirect("match", asking.try_again(match, request.user, step).id)
        except Refusal as refusal:
            messages.error(request, refusal.detail)
    return redirect("review", match.id)
