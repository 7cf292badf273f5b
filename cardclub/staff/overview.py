"""The staff's first page: what needs attention, and a new club's checklist."""

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts.links import club_link
from accounts.models import Club, Member
from accounts.notices.outbox import can_reach
from accounts.reports import open_reports
from accounts.views.access import destination, for_staff
from cardclub import health
from games.models import Match, Status


@never_cache
def door(request: HttpRequest) -> HttpResponse:
    """Staff sign in on the club's ordinary page, which limits guesses."""
    onward = destination(request) or reverse("admin:index")
    if not request.user.is_authenticated:
        return redirect_to_login(onward)
    if not request.user.is_staff:
        raise PermissionDenied
    return redirect(onward)


@for_staff
def overview(request: HttpRequest, staff: Member) -> HttpResponse:
    if request.method == "POST":
        Club.objects.update(checklist_open=False)
        return redirect("admin:index")
    members = Member.objects.filter(is_active=True).count()
    context: dict[str, object] = {
        "members": members,
        "reports": open_reports().count(),
        "matches": Match.objects.filter(status=Status.PLAYING).count(),
        "attention": [check for check in health.all_checks() if not check.ok or check.pending],
    }
    if Club.objects.filter(checklist_open=True).exists():
        context["checklist"] = {
            "address": club_link("/"),
            "invited": members > 1,
            "reminders": can_reach(staff),
            "folder": settings.BACKUP_FOLDER,
            "elsewhere": not settings.BACKUP_FOLDER.is_relative_to(settings.HOME.path),
        }
    return render(request, "staff/overview.html", context)
