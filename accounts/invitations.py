"""Who may sign up: anybody, or those whom a member has let in."""

import secrets
from datetime import timedelta

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from accounts.club import club_settings
from accounts.models import Member, SignupLink

LINK_LIFE = timedelta(days=14)
MOST_LINKS = 10
ADMISSION = "admission"


def live_links() -> QuerySet[SignupLink]:
    return SignupLink.objects.filter(expires_at__gt=timezone.now(), inviter__is_active=True)


def make_link(inviter: Member) -> SignupLink:
    now = timezone.now()
    inviter.signup_links.filter(expires_at__lte=now).delete()
    return inviter.signup_links.create(code=secrets.token_urlsafe(16), expires_at=now + LINK_LIFE)


def admit(request: HttpRequest, inviter_id: int, link: SignupLink | None = None) -> None:
    """Mark this visitor as invited, for as long as a link lasts."""
    until = link.expires_at if link else timezone.now() + LINK_LIFE
    request.session[ADMISSION] = {
        "inviter": inviter_id,
        "link": link.pk if link else None,
        "until": until.timestamp(),
    }


def inviter_of(request: HttpRequest) -> Member | None:
    """Who let this visitor in, unless that has lapsed or been withdrawn."""
    admission = request.session.get(ADMISSION)
    if not admission or admission["until"] <= timezone.now().timestamp():
        return None
    if admission["link"] and not live_links().filter(pk=admission["link"]).exists():
        return None
    return Member.objects.filter(pk=admission["inviter"], is_active=True).first()


def may_sign_up(request: HttpRequest) -> bool:
    return not club_settings().by_invitation or inviter_of(request) is not None
