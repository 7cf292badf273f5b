"""django-ninja's authentication classes: for a token, for the club's pages, and for a visitor."""

import re
from typing import Any

from django.http import HttpRequest
from ninja.security import HttpBearer, SessionAuth

from games.access.caller import Caller, accept_token, caller_of
from games.access.limits import check_pace
from games.access.routes import check_route


class Token(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Caller | None:
        return _let_in(request) if accept_token(request) else None


class Session(SessionAuth):
    def __call__(self, request: HttpRequest) -> Caller | None:
        # Authentication is checked before CSRF, so that a visitor is told to sign in.
        return (
            _let_in(request)
            if request.user.is_authenticated and super().__call__(request)
            else None
        )


def _let_in(request: HttpRequest) -> Caller:
    caller = caller_of(request)
    check_pace(caller.client)
    assert request.resolver_match
    path = re.sub("<[^>]*>", "*", request.resolver_match.route.removeprefix("api/v1"))
    check_route(f"{request.method} {path}", caller)
    return caller


MEMBERS = [Token(), Session()]
ANYBODY = [*MEMBERS, _let_in]
# Tells the schema that a route can be called without signing in.
OPTIONAL_SIGN_IN: dict[str, object] = {"security": [{}, {"Token": []}, {"Session": []}]}
PUBLIC: dict[str, Any] = {"auth": ANYBODY, "openapi_extra": OPTIONAL_SIGN_IN}
