"""Who is calling: a program with a token, one of the club's pages, or a visitor."""

import re

from django.http import HttpRequest
from ninja.security import HttpBearer, SessionAuth

from accounts.models import Member
from accounts.tokens import find_token
from games.engine.caller import Caller
from games.limits import check_pace
from games.queries.route_access import check_route
from games.refusals import Refusal


class Token(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Caller:
        found = find_token(token)
        if found is None:
            raise Refusal("signed_out")
        check_pace(found.member_id)
        request.user = found.member
        return _let_in(request, Caller(found.member_id, found.pk, is_guest=found.member.is_guest))


class Session(SessionAuth):
    def __call__(self, request: HttpRequest) -> Caller | None:
        # Asked before the CSRF check, so that a visitor is told to sign in.
        if not isinstance(request.user, Member):
            return None
        super().__call__(request)
        check_pace(request.user.pk)
        return _let_in(request, Caller(request.user.pk, is_guest=request.user.is_guest))


def _visitor(request: HttpRequest) -> Caller:
    visitor = Caller(address=request.META.get("REMOTE_ADDR", ""))
    check_pace(visitor.client)
    return _let_in(request, visitor)


def _let_in(request: HttpRequest, caller: Caller) -> Caller:
    if not caller.is_member:
        assert request.resolver_match
        path = re.sub("<[^>]*>", "*", request.resolver_match.route.removeprefix("api/v1"))
        check_route(f"{request.method} {path}", caller)
    return caller


MEMBERS = [Token(), Session()]
ANYBODY = [*MEMBERS, _visitor]
# Tells the schema that a route can be called without signing in.
OPTIONAL_SIGN_IN: dict[str, object] = {"security": [{}, {"Token": []}, {"Session": []}]}


def member_of(request: HttpRequest) -> Member:
    if not isinstance(request.user, Member):
        raise Refusal("signed_out")
    return request.user
