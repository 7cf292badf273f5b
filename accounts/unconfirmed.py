"""Sign-ups whose address was never confirmed, which must not hold a name for ever."""

from datetime import timedelta

from allauth.account import app_settings
from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone

from accounts.membership import delete_member
from accounts.models import Member

OWN_SIGNUP = "own_signup"


def remember_signup(request: HttpRequest, member: Member) -> None:
    request.session[OWN_SIGNUP] = member.pk


def make_way(request: HttpRequest, name: str, address: str) -> None:
    """Frees this name and address from a sign-up that will never be finished.

    That means a sign-up whose link has expired, or one that this visitor made with a mistyped
    address.
    """
    link_life = timedelta(days=app_settings.EMAIL_CONFIRMATION_EXPIRE_DAYS)
    expired = Q(joined_at__lt=timezone.now() - link_life)
    mistyped = Q(pk=request.session.get(OWN_SIGNUP, 0)) & ~Q(email=address)
    holders = Member.objects.named(name) | Member.objects.with_address(address)
    unfinished = holders.filter(is_active=True).exclude(pk__in=Member.objects.joined())
    for member in unfinished.filter(expired | mistyped):
        delete_member(member)
