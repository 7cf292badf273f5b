"""Who may sign up or come in as a guest: anybody, or those whom a member has let in."""

import secrets
from datetime import timedelta

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from accounts.club import club_settings
from accounts.models import Member, SignupLink
from accounts.visitors import note, notes_of

LINK_LIFE = timedelta(days=14)
MOST_LINKS = 10


def live_links() -> QuerySet[SignupLink]:
    return SignupLink.objects.filter(expires_at__gt=timezone.now(), inviter__is_active=True)


def make_link(inviter: Member) -> SignupLink:
    now = timezone.now()
    inviter.signup_links.filter(expires_at__lte=now).delete()
    return inviter.signup_links.create(code=secrets.token_urlsafe(16), expires_at=now + LINK_LIFE)


def admit(
    request: HttpRequest,
    inviter_id: int,
    link: SignupLink | None = None,
    table: str = "",
    *,
    is_tournament: bool = False,
) -> None:
    """Marks this visitor as invited, for as long as the sign-up link or the table's link lasts."""
    if table and notes_of(request).get("admission", {}).get("link") and inviter_of(request):
        return  # A sign-up link outlasts a table.
    until = link.expires_at if link else timezone.now() + LINK_LIFE
    admission = {
        "inviter": inviter_id,
        "link": link.pk if link else None,
        "table": table,
        "is_tournament": is_tournament,
        "until": until.timestamp(),
    }
    note(request, admission=admission)


def admitting_table(request: HttpRequest) -> str:
    """The id of the match or tournament whose link let this visitor in, if one did."""
    return str(notes_of(request).get("admission", {}).get("table", ""))


def comes_to_tournament(request: HttpRequest) -> bool:
    admission = notes_of(request).get("admission", {})
    return bool(admission.get("is_tournament")) and inviter_of(request) is not None


def withdraw_admission(request: HttpRequest) -> None:
    note(request, admission={})


def inviter_of(request: HttpRequest) -> Member | None:
    """The member who invited this visitor, unless the invitation has expired or been revoked."""
    admission = notes_of(request).get("admission")
    if not admission or admission["until"] <= timezone.now().timestamp():
        return None
    if admission["link"] and not live_links().filter(pk=admission["link"]).exists():
        return None
    return Member.objects.filter(pk=admission["inviter"], is_active=True).first()


def may_sign_up(request: HttpRequest) -> bool:
    return not club_settings().by_invitation or inviter_of(request) is not None


def may_be_guest(request: HttpRequest) -> bool:
    return club_settings().guests and may_sign_up(request)
