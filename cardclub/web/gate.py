"""Treats each request by the address that it came to, and by whether it came over https."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.urls import reverse

from accounts.links import club_reach
from accounts.middleware import is_page_visit
from cardclub.origins import Standing, origin_of, standing
from cardclub.web import carrying
from cardclub.web.reach_check import PAGE_PATH

# Monitors ask by whatever address they know, and an address on trial answers only its check.
AT_ANY_HOST = ("/healthz", PAGE_PATH)


class GateMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = _instead(request) or self.get_response(request)
        # One club answers over https to the world, and over plain http on its own machine.
        for cookie in response.cookies.values():
            cookie["secure"] = request.is_secure()
        if request.is_secure():
            response.setdefault("Cross-Origin-Opener-Policy", "same-origin")
        return response


def _instead(request: HttpRequest) -> HttpResponse | None:
    if request.path.startswith(AT_ANY_HOST):
        return None
    found = standing(request)
    if found is Standing.PRESENT:
        # Cloudflare passes on plain http unless it is told not to.
        plain = request.headers.get("X-Forwarded-Proto") == "http"
        if plain and request.is_secure() and club_reach().is_public:
            return HttpResponseRedirect(origin_of(request) + request.get_full_path())
        return None
    if found is Standing.STRANGE:
        return _not_here()
    if request.path == reverse("move-leave"):
        return None
    # Staff must be able to mend a new address that does not work.
    mending = reverse("admin:reach") in (request.path, request.GET.get("next"))
    if request.method == "GET" and is_page_visit(request) and not (mending and found.is_served):
        return carrying.lead_on(request, can_stay=found.is_served)
    return None if found.is_served else _not_here()


def _not_here() -> HttpResponse:
    reach = club_reach()
    # The internet need not learn an address on the household's network.
    where = f"This club answers at {reach.url}/. " if reach.is_public or reach.start.url else ""
    return HttpResponse(
        f"{where or 'This club does not answer at this address. '}Staff choose its address under "
        "Staff pages, Reach, unless CARDCLUB_URL sets it. A proxy must pass on the Host header "
        "that it was sent.\n",
        content_type="text/plain; charset=utf-8",
        status=400,
    )
