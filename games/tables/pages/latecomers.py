"""The link to a night's next match: a player hands it out, and a latecomer waits at it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.links import club_link
from games.access.admission import has_key, key_of
from games.access.caller import caller_of
from games.engine.reading import read_table
from games.engine.starting import check_may_sit
from games.models import Match, Status
from games.refusals import Refusal
from games.tables import latecomers
from games.tables.nights import goes_on, table_after
from games.tables.pages.qr import qr_picture

SECONDS_BETWEEN_LOOKS = 4


@require_safe
@never_cache
def next_match(request: HttpRequest, match_id: str) -> HttpResponse:
    match, caller = get_object_or_404(Match, pk=match_id), caller_of(request)
    # The table's own key must not lead on, as its link was given for one match.
    secret = f"after {match.pk}"
    if has_key(request, secret):
        return _wait(request, match, admits=True)
    if not match.seats.filter(member=caller.member_id or 0).exists():
        raise Http404
    if "wait" in request.GET:
        return _wait(request, match, admits=False)
    if not (caller.is_member and latecomers.may_be_followed(match)):
        raise Http404
    link = club_link(f"{request.path}?key={key_of(secret)}")
    context = {"match": match, "link": link, "qr": qr_picture(link)}
    return render(request, "tables/next_match_link.html", context)


def _wait(request: HttpRequest, match: Match, *, admits: bool) -> HttpResponse:
    later = table_after(match)
    if not (goes_on(later) if later else latecomers.may_be_followed(match)):
        return render(request, "tables/next_match.html", {"is_over": True}, status=410)
    if later and _has_place(later, caller_of(request).member_id):
        query = f"?key={key_of(later.pk)}" if admits else ""
        return redirect(later.get_absolute_url() + query)
    latecomers.note_waiting((later or match).pk)
    response = render(request, "tables/next_match.html")
    response["Refresh"] = SECONDS_BETWEEN_LOOKS
    return response


def _has_place(match: Match, member_id: int | None) -> bool:
    table = read_table(match.pk).table
    if member_id in table.members.values():
        return True
    try:
        check_may_sit(table, None)
    except Refusal:
        return False
    return match.status == Status.OPEN
