"""Who a screen is, and which matches it may look on at. `may_see` applies the answer."""

import hashlib
from contextlib import suppress

from django.conf import settings
from django.http import HttpRequest

from accounts.models import Screen
from games.access.caller import Caller
from games.access.matches import visible_match
from games.refusals import Refusal


def hash_of(request: HttpRequest) -> str:
    """What tells this browser from other screens, or "" if it has not opened the screen's page."""
    secret = request.COOKIES.get(settings.SCREEN_COOKIE_NAME)
    return hashlib.sha256(secret.encode()).hexdigest() if secret else ""


def screen_of(request: HttpRequest) -> Screen | None:
    paired = Screen.objects.filter(hashed=hash_of(request), member__is_active=True)
    return paired.select_related("member").first()


def looking_on(screen: Screen, match_id: str) -> Caller:
    """A visitor who is let in to this one match, if the screen's member may see it.

    It is never a member, even in a browser that is signed in, so it has no hand, chat or move.
    """
    with suppress(Refusal):
        match = visible_match(match_id, Caller.of(screen.member))
        # A position that is tried again may have the cards of a shared deal.
        if not match.tried_from:
            return Caller(screen_id=screen.pk, screen_at=match.pk)
    return Caller(screen_id=screen.pk)
