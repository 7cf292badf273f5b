"""The staff's queue of reports."""

import re

from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import staff_log
from accounts.models import Member, Report
from accounts.names import contains_unaccented
from accounts.views.access import for_staff
from games.lists.paging import page_of
from games.lobby import rooms
from games.models import Match

PAGE_SIZE = 50


@for_staff
def listing(request: HttpRequest, staff: Member) -> HttpResponse:
    """Open reports with the oldest first, or closed ones with the newest first."""
    if request.method == "POST":
        chosen = _ids(request.POST.getlist("_selected_action"))
        _close(request, staff, Report.objects.filter(pk__in=chosen))
        return redirect(request.get_full_path())
    closed, search = request.GET.get("state") == "closed", request.GET.get("q", "").strip()
    found = Report.objects.filter(closed_at__isnull=not closed).select_related("member", "reporter")
    about = Member.objects.filter(pk__in=_ids(request.GET.getlist("member"))).first()
    if about:
        found = found.filter(member=about)
    if search:
        named = Member.objects.filter(contains_unaccented("name", search))
        names = Q(member__in=named) | Q(reporter__in=named)
        found = found.filter(names | Q(contains_unaccented("reason", search)))
    page = page_of(found.order_by("-pk" if closed else "pk"), request.GET.get("page"), PAGE_SIZE)
    context = {"page": page, "closed": closed, "search": search, "about": about}
    return render(request, "staff/reports.html", context)


@for_staff
def detail(request: HttpRequest, staff: Member, pk: int) -> HttpResponse:
    report = get_object_or_404(Report, pk=pk)
    if request.method != "POST":
        context = {"report": report, "where": _where(report), "history": staff_log.history(report)}
        return render(request, "staff/report.html", context)
    this = Report.objects.filter(pk=pk)
    this.update(note=request.POST.get("note", report.note).strip())
    if "_close" in request.POST:
        _close(request, staff, this)
        return redirect("admin:accounts_report_changelist")
    answer = _("Saved.")
    if "_remove" in request.POST and report.quote:
        rooms.remove_reported(report.member_id, report.quote)
        staff_log.record(staff, report, gettext_noop("Removed the message."))
        answer = _("The message is removed from every chat. This report keeps its copy.")
    if "_reopen" in request.POST and report.closed_at:
        this.update(closed_at=None, closed_by=None)
        staff_log.record(staff, report, gettext_noop("Reopened."))
    messages.success(request, answer)
    return redirect("admin:accounts_report_change", pk)


def _close(request: HttpRequest, staff: Member, reports: QuerySet[Report]) -> None:
    still_open = reports.filter(closed_at=None)
    for report in still_open:
        staff_log.record(staff, report, gettext_noop("Closed."))
    count = still_open.update(closed_at=timezone.now(), closed_by=staff)
    messages.success(request, _("Reports closed: %(count)d.") % {"count": count})


def _where(report: Report) -> str:
    """A link that staff can follow. A private match is closed to them, but its summary is not."""
    if found := re.match(r"/matches/(\w+)/", report.url):
        exists = Match.objects.filter(pk=found[1]).exists()
        return reverse("admin:games_match_change", args=[found[1]]) if exists else ""
    return report.url if url_has_allowed_host_and_scheme(report.url, None) else ""


def _ids(texts: list[str]) -> list[int]:
    return [int(text) for text in texts if text.isdecimal() and len(text) < 18]
