"""Who is asking: the same value for a page, an API call and a socket."""

from typing import NamedTuple

from django.http import HttpRequest


class Caller(NamedTuple):
    """The member, if any, and their session or token.

    A socket can stay open after its sign-in has ended, so each move checks these again.
    """

    member_id: int | None = None
    """None for a visitor."""
    token_id: int | None = None
    session_key: str | None = None
    password: str | None = None
    """The hash that the session was made under: a new password ends other sessions."""
    address: str = ""
    is_guest: bool = False

    @property
    def is_member(self) -> bool:
        """False for a visitor and for a guest, who sees no more apart from their own tables."""
        return self.member_id is not None and not self.is_guest

    @property
    def client(self) -> int | str:
        """The key under which this caller's requests count towards limits."""
        return self.member_id or self.address


def caller_of(request: HttpRequest) -> Caller:
    """The caller of a request. For an API call, authentication has already stored it."""
    known: Caller | None = getattr(request, "auth", None)
    return known or Caller(
        request.user.pk,
        address=request.META.get("REMOTE_ADDR", ""),
        is_guest=getattr(request.user, "is_guest", False),
    )
