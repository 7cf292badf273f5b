"""Django's redirect to https, which stops with an explanation where a proxy makes it endless."""

import logging

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.middleware import security

MOST_REDIRECTS = 5
WITHIN_SECONDS = 3

logger = logging.getLogger(__name__)


class SecurityMiddleware(security.SecurityMiddleware):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:  # type: ignore[override]
        redirect = super().process_request(request)
        if redirect is None or _times_redirected(request) <= MOST_REDIRECTS:
            return redirect
        advice = (
            f"Requests for {settings.CLUB_URL}/ reach the club as plain http, so they are "
            "redirected for ever. The proxy next to the club must send X-Forwarded-Proto: https, "
            "or leave that header out, and CARDCLUB_PROXIES must be 1 or more."
        )
        if cache.add("redirect-loop-logged", True, 600):
            logger.error(advice)
        return HttpResponse(f"{advice}\n", content_type="text/plain; charset=utf-8", status=400)


def _times_redirected(request: HttpRequest) -> int:
    key = f"redirected:{hash((request.META.get('REMOTE_ADDR'), request.get_full_path()))}"
    times: int = (cache.get(key) or 0) + 1
    cache.set(key, times, WITHIN_SECONDS)
    return times
