"""Identifies the caller of a socket."""

from importlib import import_module
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, parse_cookie
from django.utils.crypto import constant_time_compare
from django.utils.translation import get_language_from_request

from accounts.models import Member
from accounts.tokens import find_token
from games.engine.caller import Caller
from games.live.database import on_loop
from games.queries.route_access import check_route
from games.refusals import Refusal

_SESSION = """
    SELECT session_data FROM django_session WHERE session_key = %(key)s AND expire_date > now()
"""
_MEMBER = """
    SELECT password, language FROM accounts_member WHERE id = %(id)s AND is_active AND NOT is_guest
"""


def headers_of(scope: dict[str, Any]) -> dict[str, str]:
    return {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}


async def identify_on_loop(scope: dict[str, Any]) -> tuple[Caller, str] | None:
    """The usual caller, a member with a sound session, to whom every socket is open.

    It is for the thousands who come back after a restart. None leaves the caller to `identify`.
    """
    headers = headers_of(scope)
    request = _as_request(headers)
    key = _session_key(request.COOKIES)
    if "authorization" in headers or not key or not key.isalnum():
        return None
    for (stored,) in await on_loop.read(_SESSION, {"key": key}):
        session = import_module(settings.SESSION_ENGINE).SessionStore().decode(stored)
        if session.get(auth.BACKEND_SESSION_KEY) not in settings.AUTHENTICATION_BACKENDS:
            return None
        member_id = int(session[auth.SESSION_KEY])
        for password, language in await on_loop.read(_MEMBER, {"id": member_id}):
            expected = Member(password=password).get_session_auth_hash()
            if constant_time_compare(session.get(auth.HASH_SESSION_KEY, ""), expected):
                caller = Caller(member_id, None, key, password, _address(scope))
                return caller, language or get_language_from_request(request)
    return None


def identify(scope: dict[str, Any], route: str) -> tuple[Caller, str]:
    """The caller, by token or else by session, and their language.

    Refuses a bad token, and a caller to whom the route is not open.
    """
    headers = headers_of(scope)
    request = _as_request(headers)
    member, caller = None, Caller()
    scheme, _, secret = headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        token = find_token(secret)
        if token is None:
            raise Refusal("signed_out")
        member, caller = token.member, Caller(token.member_id, token_id=token.pk)
    elif key := _session_key(request.COOKIES):
        request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
        if key.isalnum() and isinstance(user := auth.get_user(request), Member):
            member, caller = user, Caller(user.pk, session_key=key, password=user.password)
    language = (member and member.language) or get_language_from_request(request)
    caller = caller._replace(address=_address(scope), is_guest=bool(member and member.is_guest))
    check_route(route, caller)
    return caller, language


def _as_request(headers: dict[str, str]) -> HttpRequest:
    request = HttpRequest()
    request.COOKIES = parse_cookie(headers.get("cookie", ""))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get("accept-language", "")
    return request


def _address(scope: dict[str, Any]) -> str:
    return str((scope.get("client") or [""])[0])


def _session_key(cookies: dict[str, str]) -> str | None:
    own = settings.SESSION_COOKIE_NAME
    return cookies.get(own, cookies.get(settings.SHARED_COOKIE_NAMES[own]))
