"""The API itself: its schema, and how it answers a refusal or an error."""

import json
from functools import cache
from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI, Swagger
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.openapi.schema import OpenAPISchema, get_schema
from ninja.operation import Operation

from accounts.visitors import View
from games.access.api_auth import MEMBERS
from games.refusals import Refusal
from games.serving.bodies import SmallJsonParser


class DocsPage(Swagger):
    default_settings = {
        "layout": "BaseLayout",
        # Else the page asks another site to check the schema.
        "validatorUrl": None,
        # These would put a link inside each route's button, which screen readers cannot reach.
        "deepLinking": False,
        # The highlighter's colours have too little contrast.
        "syntaxHighlight": False,
    }

    def render_page(self, request: HttpRequest, api: NinjaAPI, **kwargs: Any) -> HttpResponse:
        """Ninja's own would load its scripts from another site, as it is not an installed app."""
        options = json.dumps(self.settings | {"url": self.get_openapi_url(api, kwargs)})
        return render(request, "api/docs.html", {"api": api, "swagger_settings": options})


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        """Uses the view's name, as ninja's default id exposes the module's internal path."""
        return str(operation.view_func.__name__)

    def get_openapi_schema(
        self, *, path_prefix: str | None = None, path_params: dict[str, Any] | None = None
    ) -> OpenAPISchema:
        """Caches the schema, which ninja would rebuild in half a second for each request."""
        root = self.get_root_path(path_params or {}) if path_prefix is None else path_prefix
        return _schema_at(self, root)


_schema_at = cache(get_schema)

api = Api(
    title="Card Club",
    version="1",
    description="Play the club's games. Make a token under Settings.",
    urls_namespace="api",
    auth=MEMBERS,
    parser=SmallJsonParser(),
    docs=DocsPage(),
)


@csrf_exempt
def no_route(request: HttpRequest) -> HttpResponse:
    return _refused(request, Refusal("no_route"))


def coded_405(get_response: View) -> View:
    """Middleware that gives a 405 a refusal's JSON, as ninja has no handler for that status."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code == 405 and request.path.startswith("/api/"):
            response.content, response["Content-Type"] = (
                no_route(request).content,
                "application/json",
            )
        return response

    return middleware


@api.exception_handler(Refusal)
def _refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return refusal.json_response()


@api.exception_handler(AuthenticationError)
def _signed_out(request: HttpRequest, error: Exception) -> HttpResponse:
    response = _refused(request, Refusal("signed_out"))
    response["WWW-Authenticate"] = "Bearer"
    return response


@api.exception_handler(ValidationError)
def _invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    first = error.errors[0]
    cause = f"{str(first['loc'][-1])[:40]}: {first['msg']}"
    if first["type"] == "missing" and first["loc"][0] == "body" and not request.body:
        cause = "this route needs a JSON body"
    return _refused(request, Refusal("bad_message", cause=cause))


@api.exception_handler(HttpError)
def _unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    """ninja wraps what the parser raises, and raises this for a failed CSRF check."""
    if isinstance(error.__cause__, Refusal):
        return _refused(request, error.__cause__)
    return _refused(request, Refusal("page_expired"))


@api.exception_handler(RequestDataTooBig)
def _too_large(request: HttpRequest, error: Exception) -> HttpResponse:
    return _refused(request, Refusal("too_large"))


@api.exception_handler(OperationalError)
@api.exception_handler(InterfaceError)
def _database_away(request: HttpRequest, error: Exception) -> HttpResponse:
    return _refused(request, Refusal("try_again"))
