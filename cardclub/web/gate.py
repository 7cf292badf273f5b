"""Turns away requests for a host that is not the club's, and says where the club is."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from cardclub.origins import is_own_host


class GateMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        host = request.headers.get("Host")
        # Monitors and container runtimes ask by whatever address they know.
        if host is None or is_own_host(host) or request.path.startswith("/healthz"):
            return None
        return HttpResponse(
            f"This club answers at {settings.CLUB_URL}/. To use another address, "
            "whoever runs it must set CARDCLUB_URL to that address. A proxy must pass on the "
            "Host header that it was sent.\n",
            content_type="text/plain; charset=utf-8",
            status=400,
        )
