"""The keys under which wrong passwords are counted for rate limiting.

Names are public, so a count for each name would let a stranger lock a member out.
"""

import secrets

from allauth.core.internal.ratelimit import get_ip
from django.conf import settings
from django.http import HttpRequest, HttpResponse

from accounts.models import Member
from accounts.names import fold_name

KNOWN_BROWSER = "known_browser"


def counter_for(request: HttpRequest, login: str, member: Member | None) -> str:
    """An address has one count. A name has one for each known browser and each network."""
    if "@" in login:
        return login
    known = request.get_signed_cookie(KNOWN_BROWSER, "") or ""
    if member and known.startswith(f"{member.pk}:"):
        return f"browser {known}"
    return f"name {fold_name(login)} from {get_ip(request)}"


def remember_browser(response: HttpResponse, member: Member) -> None:
    """Marks the browser as known, so a stranger on the member's own network cannot lock it out."""
    response.set_signed_cookie(
        KNOWN_BROWSER,
        f"{member.pk}:{secrets.token_urlsafe(12)}",
        max_age=settings.SESSION_COOKIE_AGE,
        path="/accounts/",
        httponly=True,
        samesite="Lax",
    )
