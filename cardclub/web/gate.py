"""Plain answers for a request to the wrong address, and for one made while the database is down."""

import logging

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext

from cardclub.origins import is_own_host

logger = logging.getLogger(__name__)


class GateMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        host = request.headers.get("Host")
        # Monitors and container runtimes ask by whatever address they know.
        if host is None or is_own_host(host) or request.path.startswith("/healthz"):
            return None
        return HttpResponse(
            f"This club answers at {settings.CLUB_URL}/. To use another address, "
            "its host must set CARDCLUB_URL to it.\n",
            content_type="text/plain; charset=utf-8",
            status=400,
        )

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, OperationalError | InterfaceError):
            return None
        logger.error("A request failed in the database.", exc_info=error)
        response: HttpResponse
        if request.path.startswith("/api/"):
            detail = gettext("The club could not save that just now. Try again.")
            response = JsonResponse({"code": "try_again", "detail": detail}, status=503)
        else:
            response = HttpResponse(render_to_string("500.html"), status=503)
        response["Retry-After"] = "2"
        return response
