"""The short code in a sign-in mail. It works only in the browser that asked for it."""

import time
from typing import Any

from allauth.account.adapter import get_adapter
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import Member
from accounts.notices.account_mail import language_of, queue
from accounts.sign_in import keys

CODES = "mailed_codes"
LIFE = keys.LIFE[keys.Source.MAIL]
TRIES = 5


def send(request: HttpRequest, member: Member | None, destination: str) -> None:
    """Mails a new code. Earlier codes stay valid.

    The session is written even without a member, so that the response does not reveal who is one.
    """
    codes = _unspent(request)
    if member:
        code, until = get_adapter().generate_login_code(), timezone.now() + LIFE
        language = language_of(member)
        queue(
            member, "login_code", member.email, language, destination, code=code, expires_at=until
        )
        codes.append([member.pk, _hash(member, code), until.timestamp(), TRIES])
    request.session[CODES] = codes


def use(request: HttpRequest, typed: str) -> Member | None:
    """The member whose code this is. A wrong one costs every waiting code a try."""
    if CODES not in request.session:
        return None
    codes = _unspent(request)
    for member_id, hashed, _until, _tries in codes:
        member = Member.objects.filter(pk=member_id, is_active=True).first()
        if member and constant_time_compare(hashed, _hash(member, typed)):
            del request.session[CODES]
            return member
    request.session[CODES] = [[*code, tries - 1] for *code, tries in codes]
    return None


def _unspent(request: HttpRequest) -> list[list[Any]]:
    return [
        [member_id, hashed, until, tries]
        for member_id, hashed, until, tries in request.session.get(CODES, [])
        if tries and time.time() < until
    ]


def _hash(member: Member, code: str) -> str:
    """Hashes the code so that a new address, a new password or a suspension invalidates it."""
    facts = [member.email, member.get_session_auth_hash(), keys.bare_code(code)]
    return salted_hmac("mailed code", repr(facts), algorithm="sha256").hexdigest()
