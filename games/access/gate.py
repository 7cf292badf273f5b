"""Applies `routes.check_route` to every page, before its view runs."""

from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from games.access.admission import withdraw_lapsed_admission
from games.access.caller import caller_of
from games.access.matches import has_met
from games.access.routes import FOR_ANYBODY, check_route
from games.refusals import Refusal

# The sign-in pages are open. The API checks its routes once it knows the caller, and the staff
# pages have their own check.
NOT_GATED = ("/accounts/", "/api/", "/admin/")
# These show whether a name is a member's, so a closed club lets a guest use them only on somebody
# whom the guest has met.
ABOUT_ANOTHER = {"block", "unblock", "report-member"}


class PageGateMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: object, args: object, kwargs: dict[str, Any]
    ) -> HttpResponse | None:
        withdraw_lapsed_admission(request)
        found = request.resolver_match
        assert found
        route = found.view_name if found.url_name else f"/{found.route}"
        # This is checked first, because reading the session makes a response vary by cookie.
        if route in FOR_ANYBODY or request.path_info.startswith(NOT_GATED):
            return None
        caller = caller_of(request)
        if route == "profile" and caller.is_guest and kwargs["name"] == str(request.user):
            return None
        if route in ABOUT_ANOTHER and caller.is_guest and has_met(caller, kwargs["name"]):
            return None
        try:
            check_route(route, caller)
        except Refusal:
            return turn_away(request)
        return None


def turn_away(request: HttpRequest) -> HttpResponse:
    """Redirects a visitor to sign in, and shows a guest that the page is for members."""
    response: HttpResponse
    if request.user.is_authenticated:
        response = render(request, "accounts/members_only.html", status=403)
    else:
        response = redirect_to_login(request.get_full_path())
    add_never_cache_headers(response)
    return response
