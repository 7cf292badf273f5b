"""Per-request work for members, such as presence and renewing the session. It rarely writes."""

from typing import Any

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.html import format_html
from django.utils.translation import gettext, ngettext

from accounts import presence
from accounts.club import last_club_settings
from accounts.models import Club, Member
from accounts.notices.outbox import note_visit
from accounts.reports import open_reports
from accounts.sign_in import keys, proof
from accounts.sign_in.sessions import note_device
from accounts.visitors import View

RENEWED_ON = "renewed_on"


def member_middleware(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        resumed = is_page_visit(request) and _resume_guest(request)
        # Reading the session would add `Vary: Cookie` to every response.
        member = request.user
        if (not resumed and request.session.session_key is None) or not member.is_authenticated:
            with timezone.override(last_club_settings().zone):
                return get_response(request)

        member.lacks_proof = proof.needs_sign_in(request)
        _keep_present(request, member)
        if is_page_visit(request):
            _note_page_visit(request, member)
        if member.language:
            translation.activate(member.language)
            request.LANGUAGE_CODE = member.language
        if member.is_staff and request.path == "/" and is_page_visit(request):
            _mention_open_reports(request)
            _mention_failed_backup(request)
        with timezone.override(member.zone):
            return get_response(request)

    return middleware


def _resume_guest(request: HttpRequest) -> bool:
    """Signs in a new guest whose browser never received the response with its session cookie."""
    is_known = request.method == "GET" and settings.CSRF_COOKIE_NAME in request.COOKIES
    if not is_known or request.user.is_authenticated:
        return False
    if guest := keys.guest_held_for(keys.browser_of(request)):
        get_adapter(request).login(request, guest)
    return guest is not None


@receiver(user_logged_in)
def _signed_in(request: HttpRequest, user: Member, **kwargs: Any) -> None:
    _keep_present(request, user)


def _keep_present(request: HttpRequest, member: Member) -> None:
    if presence.is_due(member):
        presence.note_seen(member.pk)
    # A changed session is saved and its cookie sent again, each for a year from now.
    today = timezone.now().date().isoformat()
    if request.session.get(RENEWED_ON) != today:
        request.session[RENEWED_ON] = today
        note_device(request, member)


def is_page_visit(request: HttpRequest) -> bool:
    headers = request.headers
    if "prefetch" in headers.get("Sec-Purpose", ""):
        return False
    if "Sec-Fetch-Mode" in headers:
        return headers["Sec-Fetch-Mode"] == "navigate"
    # Browsers send no Sec-Fetch headers to a plain http address, as on a home network.
    return headers.get("Accept", "").startswith("text/html")


def _note_page_visit(request: HttpRequest, member: Member) -> None:
    if member.turn_mailed_at or member.turn_posted_at:
        note_visit(member.pk)
    if "Accept-Language" in request.headers and member.browser_language != request.LANGUAGE_CODE:
        member.browser_language = request.LANGUAGE_CODE
        member.save(update_fields=["browser_language"])


def _mention_open_reports(request: HttpRequest) -> None:
    """Shows open reports in the lobby, as a club without email cannot otherwise tell its staff."""
    if count := open_reports().count():
        words = ngettext("%(count)d report is waiting", "%(count)d reports are waiting", count)
        reports = reverse("admin:accounts_report_changelist")
        messages.info(
            request, format_html('<a href="{}">{}</a>', reports, words % {"count": count})
        )


def _mention_failed_backup(request: HttpRequest) -> None:
    if settings.NIGHTLY_BACKUPS and Club.objects.exclude(backup_error="").exists():
        words = gettext("The club’s backup failed")
        messages.warning(request, format_html('<a href="{}">{}</a>', reverse("status"), words))
