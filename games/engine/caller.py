"""Who is asking: the same value for a page, an API call and a socket."""

from typing import NamedTuple

from django.http import HttpRequest


class Caller(NamedTuple):
    """A socket outlives its sign-in, so it carries what is needed to check that at each move."""

    member_id: int | None = None
    """None for a visitor."""
    token_id: int | None = None
    session_key: str | None = None
    password: str | None = None
    """The hash that the session was made under: a new password ends other sessions."""
    address: str = ""

    @property
    def client(self) -> int | str:
        """Whom limits are counted against."""
        return self.member_id or self.address


def caller_of(request: HttpRequest) -> Caller:
    """The API has already worked it out, as its callers may come with a token."""
    known: Caller | None = getattr(request, "auth", None)
    return known or Caller(request.user.pk, address=request.META.get("REMOTE_ADDR", ""))
