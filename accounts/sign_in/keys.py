"""Single-use sign-in codes. A link or a QR code is such a code in a URL."""

import secrets
import unicodedata
from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.links import club_link
from accounts.models import Member, SignInKey
from accounts.resent_forms import browser_id

Source = SignInKey.Source

LIFE = {
    Source.DEVICE: timedelta(minutes=5),
    Source.MAIL: timedelta(minutes=15),
    Source.STAFF: timedelta(days=14),
    Source.HOST: timedelta(hours=1),
    Source.NEW_GUEST: timedelta(minutes=15),
}
# How long a used key still works in the browser that used it, in case the response was lost.
SECOND_TRY = timedelta(minutes=15)
# No vowels, so a code spells no word, and nothing that looks like a digit. Twelve give 51 bits.
LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
LENGTH = 12
GROUP = 4


def live_keys() -> QuerySet[SignInKey]:
    return _open_to("")


def issue(member: Member, source: SignInKey.Source, by: Member | None = None) -> SignInKey:
    """Issues a key. It replaces the member's last key from that source, unless that is mail.

    Anybody can request a mail, and that must not invalidate a link the member is about to open.
    """
    if source != Source.MAIL:
        member.sign_in_keys.filter(source=source).delete()
    key = SignInKey(member=member, source=source, seed=secrets.token_hex(16))
    key.hashed, key.expires_at = _hash(code_of(key)), timezone.now() + LIFE[source]
    key.save()
    if by:
        key.known_to.add(by)
    return key


def code_of(key: SignInKey) -> str:
    number = int(salted_hmac("sign-in code", key.seed, algorithm="sha256").hexdigest(), 16)
    code = "".join(LETTERS[number // len(LETTERS) ** n % len(LETTERS)] for n in range(LENGTH))
    return "-".join(code[start : start + GROUP] for start in range(0, LENGTH, GROUP))


def link_of(key: SignInKey) -> str:
    return club_link(reverse("sign-in-link", args=[code_of(key)]))


def browser_of(request: HttpRequest) -> str:
    # Browsers that send no cookie cannot be told apart, so none of them gets a second try.
    has_cookie = settings.CSRF_COOKIE_NAME in request.COOKIES
    return browser_id(request.COOKIES) if has_cookie else secrets.token_hex(16)


def find(typed: str, browser: str) -> SignInKey | None:
    """The live key with this code. A whole link will do too, pasted in place of the code."""
    code = typed.partition("?")[0].strip().rstrip("/").rpartition("/")[2]
    return _open_to(browser).filter(hashed=_hash(code)).first()


def use_up(key: SignInKey, browser: str) -> bool:
    """Marks the key as used by `browser`. Returns False if another browser used it first.

    `browser` is derived from cookies that signing in replaces, so only a browser that never
    received the new cookies can use the key again.
    """
    until = key.expires_at if key.used_by else timezone.now() + SECOND_TRY
    if not _open_to(browser).filter(pk=key.pk).update(used_by=browser, expires_at=until):
        return False
    key.member.sign_in_keys.filter(source=key.source).exclude(pk=key.pk).delete()
    return True


def hold_for_guest(guest: Member, browser: str) -> None:
    """Gives a new guest's browser a used key, as they have no link to reopen if sign-in fails."""
    use_up(issue(guest, Source.NEW_GUEST), browser)


def guest_held_for(browser: str) -> Member | None:
    held = _open_to(browser).filter(source=Source.NEW_GUEST, used_by=browser).last()
    return held.member if held else None


def bare_code(typed: str) -> str:
    """The code in upper case, without the spaces and dashes that people type."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()


def _open_to(browser: str) -> QuerySet[SignInKey]:
    unexpired = SignInKey.objects.filter(expires_at__gt=timezone.now(), member__is_active=True)
    return unexpired.filter(used_by__in=["", browser]).select_related("member")


def _hash(code: str) -> str:
    return salted_hmac("sign-in key", bare_code(code), algorithm="sha256").hexdigest()
