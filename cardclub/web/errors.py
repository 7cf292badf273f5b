"""The response to a request whose view or middleware raised an exception."""

import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.views import defaults

from games.refusals import Refusal


def server_error(request: HttpRequest) -> HttpResponse:
    """A database outage is a 503, so that clients know to try again."""
    if not isinstance(sys.exception(), OperationalError | InterfaceError):
        return defaults.server_error(request)
    response: HttpResponse
    if request.path.startswith("/api/"):
        response = Refusal("try_again").json_response()
    else:
        response = defaults.server_error(request)
    response.status_code = 503
    response["Retry-After"] = "2"
    return response
