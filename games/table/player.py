"""Who is acting, and by what right."""

from typing import NamedTuple


class Player(NamedTuple):
    """A socket outlives its sign-in, so it carries what is needed to check that at each move."""

    member_id: int
    token_id: int | None = None
    session_key: str | None = None
    password: str | None = None
    """The hash that the session was made under: a new password ends other sessions."""
