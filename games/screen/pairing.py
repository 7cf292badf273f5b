"""A screen's code, and pairing by it.

Anybody can open the screen's page, so a code is kept in Redis and not in the database. If Redis
loses it, the screen's next request puts the same code back.
"""

import time
from collections.abc import Iterable

from allauth.core import ratelimit
from allauth.usersessions.models import UserSession
from django.core.cache import caches
from django.db import transaction
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from accounts.models import Member, Screen
from accounts.sign_in.keys import bare_code
from games.access.caller import caller_of, member_of
from games.models.match import ID_LETTERS
from games.refusals import Refusal

CODE_LENGTH = 6
# A code is shown for this long, and works for as long again after it was last shown.
CODE_SECONDS = 600
MOST_CODES_FOR_AN_ADDRESS = 100
MOST_SCREENS = 5
ON_SECONDS = 60


def code_for(hashed: str, address: str) -> str:
    """The screen's present code, or "" if its network address has been given too many."""
    redis, period = caches["redis"], int(time.time() // CODE_SECONDS)
    digest = salted_hmac(__name__, f"{hashed} {period}", algorithm="sha256").digest()
    code = "".join(ID_LETTERS[byte % len(ID_LETTERS)] for byte in digest[:CODE_LENGTH]).upper()
    holder = redis.get(_code_key(code))
    if holder is None:
        counter = f"screen-codes:{period}:{address}"
        redis.add(counter, 0, 2 * CODE_SECONDS)
        if redis.incr(counter) > MOST_CODES_FOR_AN_ADDRESS:
            return ""
    elif holder != hashed:
        return ""
    redis.set(_code_key(code), hashed, CODE_SECONDS)
    return code


def pair(request: HttpRequest, typed: str, tournament_id: str = "") -> Screen:
    """Pairs the screen that shows this code. Past MOST_SCREENS, the member's oldest is unpaired."""
    member, code = member_of(request), bare_code(typed)
    if not ratelimit.consume(request, action="pair_screen"):
        raise Refusal("too_many_codes")
    hashed = caches["redis"].get(_code_key(code)) if len(code) == CODE_LENGTH else None
    if hashed is None:
        raise Refusal("no_screen")
    device = UserSession.objects.filter(session_key=caller_of(request).session_key).first()
    with transaction.atomic():
        Member.objects.lock(member.pk)
        screen, is_new = Screen.objects.get_or_create(
            hashed=hashed,
            defaults={"member": member, "device": device, "tournament_id": tournament_id},
        )
        # Whoever saw the code before the pairing cannot take the screen over with it.
        if not is_new and screen.member_id != member.pk:
            raise Refusal("no_screen")
        Screen.objects.filter(pk__in=member.screens.order_by("-pk")[MOST_SCREENS:]).delete()
    note_on(screen)
    return screen


def note_on(screen: Screen) -> None:
    caches["redis"].set(_on_key(screen.member_id), True, ON_SECONDS)


def any_is_on(member_ids: Iterable[int]) -> bool:
    """Whether a screen that follows one of these members is switched on."""
    return bool(caches["redis"].get_many([_on_key(each) for each in member_ids]))


def unpair(member: Member, screen_id: int | None = None) -> None:
    """Unpairs one of the member's screens, or all of them."""
    screens = member.screens.all() if screen_id is None else member.screens.filter(pk=screen_id)
    screens.delete()
    caches["redis"].delete(_on_key(member.pk))


def _code_key(code: str) -> str:
    return f"screen-code:{code.encode().hex()}"


def _on_key(member_id: int) -> str:
    return f"screen-on:{member_id}"
