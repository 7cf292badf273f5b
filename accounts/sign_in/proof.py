"""When a member must show that it is they who are at the device.

On any device, a change of password and the like takes the current password. On a shared one anybody
can tap any name, so the staff pages and the ways in to an account also take a recent sign-in.
"""

from datetime import timedelta

from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import Member

PROVED_UNTIL = "proved_until"
# It outlasts the sharing, or removing the others from the device would do for proof.
SHARED = "shared"
RECOGNISED_UNTIL = "recognised_until"
LIFE = timedelta(minutes=15)


def note_proof(request: HttpRequest) -> None:
    """Waives the password for a while, as one who signed in without it may not know it."""
    if request.user.is_authenticated:
        request.session[PROVED_UNTIL] = (timezone.now() + LIFE).timestamp()


def needs_password(request: HttpRequest, member: Member) -> bool:
    return member.has_usable_password() and not _lasts(request, PROVED_UNTIL)


def mark_as_shared(session: SessionBase) -> None:
    session[SHARED] = True


def note_sign_in(request: HttpRequest, *, alone: bool) -> None:
    if alone:
        request.session.pop(SHARED, None)
    else:
        request.session[RECOGNISED_UNTIL] = (timezone.now() + LIFE).timestamp()


def needs_sign_in(request: HttpRequest) -> bool:
    return SHARED in request.session and not _lasts(request, RECOGNISED_UNTIL)


def forget(session: SessionBase) -> None:
    """Ends the proof of somebody who hands the device on."""
    session.pop(PROVED_UNTIL, None)
    session.pop(RECOGNISED_UNTIL, None)


def _lasts(request: HttpRequest, note: str) -> bool:
    return bool(request.session.get(note, 0) > timezone.now().timestamp())
