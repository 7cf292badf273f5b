"""Identifies the caller of a socket."""

from importlib import import_module
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest, parse_cookie
from django.utils.translation import get_language_from_request

from accounts.models import Member
from accounts.tokens import find_token
from games.engine.caller import Caller
from games.queries.route_access import check_route
from games.refusals import Refusal


def headers_of(scope: dict[str, Any]) -> dict[str, str]:
    return {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}


def identify(scope: dict[str, Any], route: str) -> tuple[Caller, str]:
    """The caller, by token or else by session, and their language.

    Refuses a bad token, and a caller to whom the route is not open.
    """
    headers = headers_of(scope)
    request = HttpRequest()
    request.COOKIES = parse_cookie(headers.get("cookie", ""))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get("accept-language", "")
    member, caller = None, Caller()
    scheme, _, secret = headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        token = find_token(secret)
        if token is None:
            raise Refusal("signed_out")
        member, caller = token.member, Caller(token.member_id, token_id=token.pk)
    elif key := _session_key(request.COOKIES):
        request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
        if key.isalnum() and isinstance(user := get_user(request), Member):
            member, caller = user, Caller(user.pk, session_key=key, password=user.password)
    language = (member and member.language) or get_language_from_request(request)
    address = (scope.get("client") or [""])[0]
    caller = caller._replace(address=address, is_guest=bool(member and member.is_guest))
    check_route(route, caller)
    return caller, language


def _session_key(cookies: dict[str, str]) -> str | None:
    own = settings.SESSION_COOKIE_NAME
    return cookies.get(own, cookies.get(settings.SHARED_COOKIE_NAMES[own]))
