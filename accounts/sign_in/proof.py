"""When a grave step, such as a new password, takes the member's current password."""

from datetime import timedelta

from django.http import HttpRequest
from django.utils import timezone

from accounts.models import Member

PROVED_UNTIL = "proved_until"
LIFE = timedelta(minutes=15)


def note_proof(request: HttpRequest) -> None:
    """The member has just come in by mail, staff or passkey, and may not know their password."""
    if request.user.is_authenticated:
        request.session[PROVED_UNTIL] = (timezone.now() + LIFE).timestamp()


def needs_password(request: HttpRequest, member: Member) -> bool:
    proved = request.session.get(PROVED_UNTIL, 0) > timezone.now().timestamp()
    return member.has_usable_password() and not proved
