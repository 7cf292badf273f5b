"""Keeps the club's cookies apart from those of other sites on the same machine.

Browsers share cookies between ports, so each club has names of its own. Version 0.1.0 used
Django's names. Those are still read, and are written too for as long as no other site uses them.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin


class OwnCookiesMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        for own, shared in settings.SHARED_COOKIE_NAMES.items():
            if shared in request.COOKIES:
                request.COOKIES.setdefault(own, request.COOKIES[shared])
        # A program may have made up a token, and sent it in the header and under the released name.
        made_up = request.COOKIES.get(settings.SHARED_COOKIE_NAMES[settings.CSRF_COOKIE_NAME])
        if made_up and made_up == request.headers.get("X-CSRFToken"):
            request.COOKIES[settings.CSRF_COOKIE_NAME] = made_up

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        _carry_over_sign_in(request, response)
        for own, shared in settings.SHARED_COOKIE_NAMES.items():
            cookie = response.cookies.get(own)
            ours = request.COOKIES.get(shared) in (None, request.COOKIES.get(own))
            # A session that the club did not know is deleted, and may well be another site's.
            if (
                cookie is not None
                and ours
                and (cookie.value or own != settings.SESSION_COOKIE_NAME)
            ):
                response.cookies[shared] = cookie.value
                response.cookies[shared].update(cookie)
        return response


def _carry_over_sign_in(request: HttpRequest, response: HttpResponseBase) -> None:
    own, session = settings.SESSION_COOKIE_NAME, getattr(request, "session", None)
    if own in response.cookies or own in request.headers.get("Cookie", ""):
        return
    if session is not None and session.accessed and session.session_key:
        response.set_cookie(
            own,
            session.session_key,
            max_age=session.get_expiry_age(),
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
