"""What the club remembers of somebody who is not signed in.

Anybody can send a GET, so what a GET must remember goes in a signed cookie and not in a session.
"""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.core import signing
from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]

NOTES_LIFE = timedelta(days=14)
# As long as the links in account mail work.
SESSION_LIFE = timedelta(days=3)


def notes_of(request: HttpRequest) -> dict[str, Any]:
    try:
        return dict(signing.loads(_cookie(request), salt=__name__, max_age=NOTES_LIFE))
    except signing.BadSignature:
        return {}


def note(request: HttpRequest, **facts: object) -> None:
    notes = notes_of(request) | facts
    request.COOKIES[settings.VISITOR_COOKIE_NAME] = signing.dumps(notes, salt=__name__)


def visitor_middleware(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        received = _cookie(request)
        response = get_response(request)
        if _cookie(request) != received:
            response.set_cookie(
                settings.VISITOR_COOKIE_NAME,
                _cookie(request),
                max_age=NOTES_LIFE,
                httponly=True,
                samesite="Lax",
            )
        session = request.session
        if session.modified and not session.is_empty():
            session.set_expiry(None if SESSION_KEY in session else SESSION_LIFE)
        return response

    return middleware


def _cookie(request: HttpRequest) -> str:
    return request.COOKIES.get(settings.VISITOR_COOKIE_NAME, "")
