"""The health addresses, and the staff's status page."""

from django.conf import settings
from django.contrib import admin, messages
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import Member
from cardclub import health
from cardclub.mail_check import send_test_mail


@never_cache
@require_safe
def playable(request: HttpRequest) -> HttpResponse:
    return _verdict(health.playable_checks())


@never_cache
@require_safe
def well(request: HttpRequest) -> HttpResponse:
    return _verdict(health.all_checks())


def _verdict(checks: list[health.Check]) -> HttpResponse:
    """Anybody may ask, so this says which check fails and not why."""
    ok = all(check.ok for check in checks)
    found = {check.title.lower(): check.ok for check in checks}
    return JsonResponse({"ok": ok, "checks": found}, status=200 if ok else 503)


@require_http_methods(["GET", "HEAD", "POST"])
def status(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, Member)
    if request.method == "POST" and not request.user.email:
        messages.error(request, "You have no address to send it to. Add one under Settings.")
        return redirect("status")
    if request.method == "POST":
        if not connection.in_atomic_block:
            connection.close()  # Back to the pool, as the mail server may take its time.
        sent = send_test_mail(request.user.email)
        messages.add_message(request, messages.SUCCESS if sent.ok else messages.ERROR, sent.detail)
        return redirect("status")
    context = {"title": "Status", "checks": health.all_checks(), "sends_mail": settings.SENDS_MAIL}
    return render(request, "admin/status.html", admin.site.each_context(request) | context)
