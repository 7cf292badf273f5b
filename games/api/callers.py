"""Who is calling: a program with a token, one of the club's pages, or a stranger."""

from typing import NamedTuple

from django.http import HttpRequest
from ninja.security import HttpBearer, SessionAuth

from accounts.models import Member
from accounts.tokens import find_token
from games.limits import check_pace
from games.refusals import Refusal
from games.table.player import Player


class Caller(NamedTuple):
    member: Member | None
    token_id: int | None = None


class Token(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Caller:
        found = find_token(token)
        if found is None:
            raise Refusal("signed_out")
        check_pace(found.member_id)
        return Caller(found.member, found.pk)


class Session(SessionAuth):
    def __call__(self, request: HttpRequest) -> Caller | None:
        # Asked before the CSRF check, so that a stranger is told to sign in.
        if not isinstance(request.user, Member):
            return None
        super().__call__(request)
        check_pace(request.user.pk)
        return Caller(request.user)


def _stranger(request: HttpRequest) -> Caller:
    check_pace(request.META.get("REMOTE_ADDR"))
    return Caller(None)


MEMBERS = [Token(), Session()]
ANYBODY = [*MEMBERS, _stranger]
# Tells the schema that a route can be called without signing in.
OPTIONAL_SIGN_IN: dict[str, object] = {"security": [{}, {"Token": []}, {"Session": []}]}


def viewer_of(request: HttpRequest) -> Member | None:
    caller: Caller = request.auth  # type: ignore[attr-defined]
    return caller.member


def member_of(request: HttpRequest) -> Member:
    member = viewer_of(request)
    if member is None:
        raise Refusal("signed_out")
    return member


def player_of(request: HttpRequest) -> Player:
    return Player(member_of(request).pk, request.auth.token_id)  # type: ignore[attr-defined]
