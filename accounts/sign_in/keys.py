"""Codes that sign a member in once. A link or a QR code is such a code in an address."""

import secrets
import unicodedata
from datetime import timedelta

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.links import club_link
from accounts.models import Member, SignInKey

Source = SignInKey.Source

LIFE = {
    Source.DEVICE: timedelta(minutes=5),
    Source.MAIL: timedelta(minutes=15),
    Source.STAFF: timedelta(days=14),
}
# No vowels, so a code spells no word, and nothing that looks like a digit. Twelve give 51 bits.
LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
LENGTH = 12
GROUP = 4


def live_keys() -> QuerySet[SignInKey]:
    unexpired = SignInKey.objects.filter(expires_at__gt=timezone.now(), member__is_active=True)
    return unexpired.select_related("member")


def issue(member: Member, source: SignInKey.Source) -> SignInKey:
    """It replaces the member's last key from that source, unless that came by mail.

    Anybody can have a mail sent, and must not spoil the link that the member is about to open.
    """
    if source != Source.MAIL:
        member.sign_in_keys.filter(source=source).delete()
    key = SignInKey(member=member, source=source, seed=secrets.token_hex(16))
    key.hashed, key.expires_at = _hash(code_of(key)), timezone.now() + LIFE[source]
    key.save()
    return key


def code_of(key: SignInKey) -> str:
    number = int(salted_hmac("sign-in code", key.seed, algorithm="sha256").hexdigest(), 16)
    code = "".join(LETTERS[number // len(LETTERS) ** n % len(LETTERS)] for n in range(LENGTH))
    return "-".join(code[start : start + GROUP] for start in range(0, LENGTH, GROUP))


def link_of(key: SignInKey) -> str:
    return club_link(reverse("sign-in-link", args=[code_of(key)]))


def find(typed: str) -> SignInKey | None:
    """The live key with this code. A whole link will do too, pasted in place of the code."""
    code = typed.partition("?")[0].strip().rstrip("/").rpartition("/")[2]
    return live_keys().filter(hashed=_hash(code)).first()


def use_up(key: SignInKey) -> bool:
    """False if somebody else used it first."""
    deleted, _kinds = live_keys().filter(pk=key.pk).delete()
    if deleted:
        key.member.sign_in_keys.filter(source=key.source).delete()
    return bool(deleted)


def bare_code(typed: str) -> str:
    """Without the spaces, dashes and small letters that a keyboard puts in."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()


def _hash(code: str) -> str:
    return salted_hmac("sign-in key", bare_code(code), algorithm="sha256").hexdigest()
