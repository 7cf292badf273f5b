"""Who is at the other end of a socket."""

from importlib import import_module
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest, parse_cookie
from django.utils.translation import get_language_from_request

from accounts.models import Member
from accounts.tokens import find_token
from games.refusals import Refusal
from games.table.player import Player


class Visitor(NamedTuple):
    player: Player | None
    address: str
    language: str

    @property
    def member_id(self) -> int | None:
        return self.player.member_id if self.player else None

    @property
    def client(self) -> int | str:
        """Whom limits are counted against."""
        return self.member_id or self.address


def headers_of(scope: dict[str, Any]) -> dict[str, str]:
    return {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}


def identify(scope: dict[str, Any]) -> Visitor:
    """By token, else by session, else as a stranger. Raises Refusal for a token that is no good."""
    headers = headers_of(scope)
    request = HttpRequest()
    request.COOKIES = parse_cookie(headers.get("cookie", ""))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get("accept-language", "")
    member, player = None, None
    scheme, _, secret = headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        token = find_token(secret)
        if token is None:
            raise Refusal("signed_out")
        member, player = token.member, Player(token.member_id, token_id=token.pk)
    elif key := request.COOKIES.get(settings.SESSION_COOKIE_NAME):
        request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
        if key.isalnum() and isinstance(user := get_user(request), Member):
            member, player = user, Player(user.pk, session_key=key, password=user.password)
    language = (member and member.language) or get_language_from_request(request)
    return Visitor(player, (scope.get("client") or [""])[0], language)
