"""The answer to a request that failed, in a view or in middleware."""

import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views import defaults

from games.refusals import Refusal


def server_error(request: HttpRequest) -> HttpResponse:
    """A database outage is a 503, so that clients know to try again."""
    if not isinstance(sys.exception(), OperationalError | InterfaceError):
        return defaults.server_error(request)
    response: HttpResponse
    if request.path.startswith("/api/"):
        refusal = Refusal("try_again")
        response = JsonResponse({"code": refusal.code, "detail": refusal.detail})
    else:
        response = defaults.server_error(request)
    response.status_code = 503
    response["Retry-After"] = "2"
    return response
