"""Applies `route_access` to every page, before its view runs."""

from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from games.engine.caller import caller_of
from games.queries.route_access import FOR_ANYBODY, check_route
from games.refusals import Refusal

# The ways in; the API, which asks once it knows its caller; and the admin, which has its own door.
NOT_GATED = ("/accounts/", "/api/", "/admin/")


class PageGateMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: object, args: object, kwargs: dict[str, Any]
    ) -> HttpResponse | None:
        found = request.resolver_match
        assert found
        route = found.view_name if found.url_name else f"/{found.route}"
        # Asked first, because looking at the session makes a response vary by cookie.
        if route in FOR_ANYBODY or request.path_info.startswith(NOT_GATED):
            return None
        caller = caller_of(request)
        if route == "profile" and caller.is_guest and kwargs["name"] == str(request.user):
            return None
        try:
            check_route(route, caller)
        except Refusal:
            return turn_away(request)
        return None


def turn_away(request: HttpRequest) -> HttpResponse:
    """Shows a visitor or a guest the way to become somebody who may see this page."""
    response: HttpResponse
    if request.user.is_authenticated:
        response = render(request, "accounts/members_only.html", status=403)
    else:
        response = redirect_to_login(request.get_full_path())
    add_never_cache_headers(response)
    return response
