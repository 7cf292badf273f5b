"""Staff can find a match and cancel it."""

from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import staff_log
from accounts.models import Member
from accounts.names import contains_unaccented
from accounts.views.access import for_staff
from games.lists.paging import page_of
from games.models import Match, Seat, Status, Visibility
from games.refusals import Refusal
from games.tables.staff import cancel_for_staff

PAGE_SIZE = 50


@for_staff
def listing(request: HttpRequest, staff: Member) -> HttpResponse:
    search, running = request.GET.get("q", "").strip(), request.GET.get("state") == "running"
    found = _running() if running else _matches()
    if search:
        named = Member.objects.filter(contains_unaccented("name", search))
        seats = Seat.objects.filter(member__in=named)
        # A match's whole link may be pasted in place of its id.
        words = search.lower().split("/")
        found = found.filter(Q(pk__in=words) | Q(pk__in=seats.values("match")))
    page = page_of(found, request.GET.get("page"), PAGE_SIZE)
    context = {
        "page": page,
        "search": search,
        "running": running,
        "can_cancel": any(match.ended_at is None for match in page),
    }
    return render(request, "staff/matches.html", context)


@for_staff
def detail(request: HttpRequest, staff: Member, pk: str) -> HttpResponse:
    match = get_object_or_404(_matches(), pk=pk)
    seated = any(seat.member_id == staff.pk for seat in match.seats.all())
    context = {
        "match": match,
        "may_watch": seated or match.visibility != Visibility.PRIVATE,
        "history": staff_log.history(match),
    }
    return render(request, "staff/match.html", context)


@for_staff
def cancel(request: HttpRequest, staff: Member) -> HttpResponse:
    asked = request.POST if request.method == "POST" else request.GET
    chosen = list(_running().filter(pk__in=asked.getlist("match"))[:PAGE_SIZE])
    if not chosen:
        messages.warning(request, _("Choose a match that has not ended."))
    elif request.method != "POST":
        return render(request, "staff/cancel.html", {"matches": chosen})
    for match in chosen:
        try:
            cancel_for_staff(match.pk)
        except Refusal as refusal:
            messages.warning(request, f"{match}: {refusal.detail}")
        else:
            staff_log.record(staff, match, gettext_noop("Cancelled."))
            messages.success(request, _("%(match)s is cancelled.") % {"match": match})
    return redirect("admin:games_match_changelist")


def _matches() -> QuerySet[Match]:
    return Match.objects.defer("seed").prefetch_related("seats__member").order_by("-created_at")


def _running() -> QuerySet[Match]:
    return _matches().filter(status__in=[Status.OPEN, Status.PLAYING])
