"""The health checks as a page, and the test mail."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.models import Member
from accounts.views.access import for_staff
from cardclub import health
from cardclub.mail_check import send_test_mail
from cardclub.nightly_backups import kept_backups


@for_staff
def status(request: HttpRequest, staff: Member) -> HttpResponse:
    if request.method != "POST":
        context = {
            "checks": health.all_checks(),
            "sends_mail": settings.SENDS_MAIL,
            "kept_backups": kept_backups(),
        }
        return render(request, "staff/status.html", context)
    if staff.email:
        sent = send_test_mail(staff.email)
        messages.add_message(request, messages.SUCCESS if sent.ok else messages.ERROR, sent.detail)
    else:
        messages.error(request, _("You have no address to send it to. Add one under Settings."))
    return redirect("status")
