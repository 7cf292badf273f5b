"""What takes over or joins the front page: the set-up code, and word of a changed address."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from accounts.links import club_reach
from accounts.middleware import is_page_visit
from accounts.visitors import View
from cardclub.staff.first_run import ask_for_code, has_staff
from cardclub.staff.reach import is_seen_elsewhere


def front_page_middleware(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path != "/":
            return get_response(request)
        if settings.SETUP_CODE and request.method in ("GET", "HEAD") and not has_staff():
            return ask_for_code(request)
        moved = club_reach().lost_address or is_seen_elsewhere(request)
        if moved and is_page_visit(request) and request.user.is_staff:
            words = _("The club’s address on the network has changed")
            link = format_html('<a href="{}">{}</a>', reverse("admin:reach"), words)
            messages.warning(request, link)
        return get_response(request)

    return middleware
