"""Identifies the caller, for pages, the API and sockets alike."""

from io import BytesIO
from typing import Any, NamedTuple, Self

from django.conf import settings
from django.contrib import auth
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest

from accounts.models import Member
from accounts.sign_in.people import choose_session, others_of
from accounts.sign_in.sessions import session_with
from accounts.tokens import find_token
from games.refusals import Refusal
from games.socket_database import off_loop

# SQL for whether the row `caller`, which has these columns, is still signed in.
CALLER_COLUMNS = "member_id bigint, token_id bigint, session_key text, password text"
SIGNED_IN = """
    EXISTS (SELECT FROM accounts_member WHERE id = caller.member_id AND is_active
            AND password = coalesce(caller.password, password))
    AND (caller.token_id IS NULL OR EXISTS (
        SELECT FROM accounts_apitoken WHERE id = caller.token_id))
    AND (caller.session_key IS NULL OR EXISTS (
        SELECT FROM django_session WHERE session_key = caller.session_key AND expire_date > now()))
"""


class Caller(NamedTuple):
    """The member, if any, and their session or token.

    A sign-in can end while its socket is open, so a move's write checks these again: `SIGNED_IN`.
    """

    member_id: int | None = None
    """The member's id, or None for a visitor."""
    token_id: int | None = None
    session_key: str | None = None
    password: str | None = None
    """The password hash that the session was made under, as a new password ends other sessions."""
    address: str = ""
    is_guest: bool = False
    beside: tuple[int, ...] = ()
    """The other people on the caller's device, by its own word. It lets nobody act for them."""
    screen_id: int | None = None
    screen_at: str = ""
    """For a paired screen: the one match that it has been let in to, by `screens.looking_on`."""

    @classmethod
    def of(cls, member: Member) -> Self:
        """The caller for an action that has a member but no request."""
        return cls(member.pk, is_guest=member.is_guest)

    @property
    def is_member(self) -> bool:
        """False for a visitor and for a guest, who sees no more apart from their own tables."""
        return self.member_id is not None and not self.is_guest

    @property
    def query_key(self) -> "Caller":
        """All that a compiled query may depend on."""
        return Caller(self.member_id, is_guest=self.is_guest)

    @property
    def client(self) -> int | str:
        """The key under which this caller's requests count towards limits."""
        return self.member_id or self.address


NOBODY = Caller(0)
"""The caller for what the club does by itself, such as a timeout."""


def caller_of(request: HttpRequest) -> Caller:
    """The owner of the token that `accept_token` has accepted, or else Django's `request.user`."""
    member, address = request.user, request.META.get("REMOTE_ADDR", "")
    if not isinstance(member, Member):
        return Caller(address=address)
    caller = Caller.of(member)._replace(address=address)
    if token_id := getattr(request, "token_id", None):
        return caller._replace(token_id=token_id)
    return caller._replace(
        session_key=request.session.session_key, password=member.password, beside=others_of(request)
    )


def member_of(request: HttpRequest) -> Member:
    if not isinstance(request.user, Member):
        raise Refusal("signed_out")
    return request.user


def accept_token(request: HttpRequest) -> bool:
    """Signs the request in by its bearer token, if it has one. A bad token raises Refusal."""
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        return False
    token = find_token(secret)
    if token is None:
        raise Refusal("signed_out")
    vars(request).update(user=token.member, token_id=token.pk)
    return True


def request_of(scope: dict[str, Any]) -> HttpRequest:
    """The headers, cookies and address of an ASGI scope, as Django reads them. It has no body."""
    # Django raises on a malformed Content-Type, and PostgreSQL takes no NUL.
    headers = [header for header in scope["headers"] if header[0] != b"content-type"]
    request = ASGIRequest({"path": "/", **scope, "method": "GET", "headers": headers}, BytesIO())
    request.COOKIES = {name: text for name, text in request.COOKIES.items() if "\0" not in text}
    return request


async def socket_request(scope: dict[str, Any]) -> HttpRequest:
    """A socket's handshake, signed in as a call to the API would be."""
    request = request_of(scope)
    request.session = session_with(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    await request.session.akeys()  # Read now, as `choose_session` must not query on the event loop.
    choose_session(request)
    if not ("Authorization" in request.headers and await off_loop(accept_token, request)):
        request.user = await auth.aget_user(request)
    return request
