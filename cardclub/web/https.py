"""Ends the redirect to https with an explanation, where a proxy makes it endless."""

import logging
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

MOST_REDIRECTS = 5
WITHIN_SECONDS = 3

logger = logging.getLogger(__name__)


class RedirectLoopMiddleware(MiddlewareMixin):
    def __init__(self, get_response: Any) -> None:
        if not settings.SECURE_SSL_REDIRECT:
            raise MiddlewareNotUsed
        super().__init__(get_response)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        to_https = response.status_code == 301 and not request.is_secure()
        if not to_https or _times_redirected(request) <= MOST_REDIRECTS:
            return response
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
