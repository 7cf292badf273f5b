"""The two reads behind Django's session check: a session, and its member.

A page makes them on its thread, and a socket on the event loop, as thousands come back at once
after a restart. Neither decides anything.
"""

from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from accounts.compiled import CallTime, compiled_for_any
from accounts.models import Member
from games.socket_database import off_loop, on_loop


class SessionStore(db.SessionStore):  # Stored sessions are signed under this name.
    def load(self) -> dict[str, Any]:
        return self._opened(_stored(self.session_key))

    async def aload(self) -> dict[str, Any]:
        return self._opened(await on_loop.find(_stored, self.session_key))

    async def adelete(self, session_key: str | None = None) -> None:
        """Django's would leave a connection of the pool with a thread that never returns it."""
        await off_loop(self.delete, session_key)

    def _opened(self, rows: list[tuple[str]]) -> dict[str, Any]:
        if not rows:
            self._session_key = None
            return {}
        notes = self.decode(rows[0][0])
        # The club has one backend, and a stored session may know it by another name.
        if BACKEND_SESSION_KEY in notes:
            (notes[BACKEND_SESSION_KEY],) = settings.AUTHENTICATION_BACKENDS
        return notes


class Backend(AuthenticationBackend):  # type: ignore[misc]
    def get_user(self, user_id: int) -> Member | None:
        return next(filter(self.user_can_authenticate, _member(user_id)), None)

    async def aget_user(self, user_id: int) -> Member | None:
        found = await on_loop.find(_member_for_a_socket, user_id)
        return next(filter(self.user_can_authenticate, found), None)


@compiled_for_any
def _stored(key: str | None) -> QuerySet[Session, tuple[str]]:
    unexpired = Session.objects.filter(expire_date__gt=CallTime(timezone.now))
    return unexpired.filter(session_key=key).values_list("session_data")


@compiled_for_any
def _member(member_id: int) -> QuerySet[Member]:
    return Member.objects.filter(pk=member_id)


@compiled_for_any
def _member_for_a_socket(member_id: int) -> QuerySet[Member]:
    checked = ("password", "session_generation", "is_active")
    used = ("is_guest", "language", "time_zone", "time_zone_known")
    return Member.objects.filter(pk=member_id).only(*checked, *used)
