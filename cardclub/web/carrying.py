"""Carries a browser from a former address of the club to the present one, still signed in.

1. The former address sends the browser to `start` at the present one.
2. `start` gives it a random cookie, and sends it back to `leave` with that cookie's hash.
3. `leave` seals its cookies and that hash in a ticket, and sends it to `arrive`.
4. `arrive` hands the cookies over to the browser that has the random cookie, and deletes that.

So no link signs anybody in: a ticket is of no use to a thief, a chat app's preview or a victim.
"""

import hashlib
import secrets
from base64 import urlsafe_b64encode
from urllib.parse import urlencode

import orjson
from cryptography.fernet import Fernet, InvalidToken
from django.conf import settings
from django.contrib import auth, messages
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.crypto import salted_hmac
from django.utils.encoding import iri_to_uri
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from accounts.links import club_link, club_reach
from accounts.models import Member
from accounts.sign_in.passkeys import passkeys_of
from cardclub.origins import origin_of, was_the_club

TICKET_SECONDS = 120


def lead_on(request: HttpRequest, *, can_stay: bool) -> HttpResponse | None:
    """None if the browser had better stay, because it cannot be carried from this address."""
    path, has_cookies = request.get_full_path(), bool(_carried(request))
    signs_in = {settings.SESSION_COOKIE_NAME, settings.PLAYING_COOKIE_NAME}
    address = club_link(path)
    if has_cookies and was_the_club(origin_of(request), club_reach()):
        address = link_from(request, path)
    elif can_stay and request.COOKIES.keys() & signs_in:
        return None
    response: HttpResponse = HttpResponseRedirect(address)
    if settings.CSRF_COOKIE_NAME in request.COOKIES:
        # A form may have led here, and the form-action policy forbids a redirect to another origin.
        link = format_html('<!doctype html><a href="{}">{}</a>', address, club_link("/"))
        response = HttpResponse(link, headers={"Refresh": f"0; url={address}"})
    add_never_cache_headers(response)
    return response


def link_from(request: HttpRequest, path: str) -> str:
    """A link to `path` at the present address, which carries this browser there."""
    return club_link(_step("move-start", {"from": origin_of(request), "next": path}))


@require_GET
@never_cache
def start(request: HttpRequest) -> HttpResponse:
    former = request.GET.get("from", "")
    if request.user.is_authenticated or not was_the_club(former, club_reach()):
        return _onward(request)
    # Several tabs may be on their way at once, so they share one cookie.
    secret = request.COOKIES.get(_cookie()) or secrets.token_urlsafe(24)
    query = {"browser": _hashed(secret), "next": _next(request)}
    response = HttpResponseRedirect(former + _step("move-leave", query))
    response.set_cookie(_cookie(), secret, TICKET_SECONDS, httponly=True, samesite="Lax")
    return response


@require_GET
@never_cache
def leave(request: HttpRequest) -> HttpResponse:
    query = {"next": _next(request)}
    if cookies := _carried(request):
        luggage = (request.GET.get("browser", ""), cookies, origin_of(request))
        query["ticket"] = _cipher().encrypt(orjson.dumps(luggage)).decode()
    return HttpResponseRedirect(club_link(_step("move-arrive", query)))


@require_GET
@never_cache
def arrive(request: HttpRequest) -> HttpResponse:
    response, secret = _onward(request), request.COOKIES.get(_cookie())
    try:
        sealed = request.GET.get("ticket", "").encode()
        browser, cookies, former = orjson.loads(_cipher().decrypt(sealed, TICKET_SECONDS))
    except InvalidToken:
        return response
    if secret and browser == _hashed(secret) and not request.user.is_authenticated:
        response.delete_cookie(_cookie())
        for name, value in cookies.items():
            hidden = name != settings.PLAYING_COOKIE_NAME  # A script reads that one.
            age = settings.SESSION_COOKIE_AGE
            response.set_cookie(name, value, age, httponly=hidden, samesite="Lax")
        # The middleware would delete the cookie that it was sent, if its session has ended.
        request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)
        _mention_passkeys(request, cookies, former)
    return response


def _mention_passkeys(request: HttpRequest, cookies: dict[str, str], former: str) -> None:
    """A passkey belongs to the host name at which it was made."""
    as_before = HttpRequest()
    as_before.COOKIES = cookies
    SessionMiddleware(lambda request: HttpResponse()).process_request(as_before)
    member = auth.get_user(as_before)
    if isinstance(member, Member) and passkeys_of(member).exists():
        words = _(
            "The club has a new address. A passkey that you made at %(address)s does not work "
            "here, so add a new one under Settings."
        )
        messages.warning(request, words % {"address": former})


def _carried(request: HttpRequest) -> dict[str, str]:
    left_behind = (settings.CSRF_COOKIE_NAME, _cookie())
    return {
        name: value
        for name, value in request.COOKIES.items()
        if name.startswith(settings.COOKIE_PREFIX)
        and name.replace("-", "").isalnum()
        and name.isascii()
        and value.isprintable()
        and name not in left_behind
    }


def _onward(request: HttpRequest) -> HttpResponse:
    return HttpResponseRedirect(club_link(iri_to_uri(_next(request))))


def _next(request: HttpRequest) -> str:
    """It is always put after the club's own origin, so any path is safe."""
    path = request.GET.get("next", "")
    return path if path.startswith("/") else "/"


def _step(name: str, query: dict[str, str]) -> str:
    return f"{reverse(name)}?{urlencode(query)}"


def _cookie() -> str:
    return f"{settings.COOKIE_PREFIX}move"


def _cipher() -> Fernet:
    return Fernet(urlsafe_b64encode(salted_hmac(__name__, "", algorithm="sha256").digest()))


def _hashed(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
