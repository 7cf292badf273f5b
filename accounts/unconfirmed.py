"""Sign-ups whose address was never confirmed, which must not hold a name for ever."""

from datetime import timedelta

from allauth.account import app_settings
from allauth.account.models import EmailAddress
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from accounts.membership import delete_member
from accounts.models import Member, Notice

OWN_SIGNUP = "own_signup"


def remember_signup(request: HttpRequest, member: Member) -> None:
    request.session[OWN_SIGNUP] = member.pk


def earlier_attempt(request: HttpRequest, address: str, password: str) -> Member | None:
    """This visitor's unfinished sign-up with that address, recognised by session or password."""
    for member in _unfinished(Member.objects.with_address(address)):
        if member.pk == request.session.get(OWN_SIGNUP) or member.check_password(password):
            return member
    return None


def make_way(request: HttpRequest, name: str, address: str) -> None:
    """Frees this name and address from a sign-up that will never be finished.

    That means a sign-up whose link has expired, one whose every mail was refused, or one that
    this visitor made with a mistyped address.
    """
    link_life = timedelta(days=app_settings.EMAIL_CONFIRMATION_EXPIRE_DAYS)
    expired = Q(joined_at__lt=timezone.now() - link_life)
    mistyped = Q(pk=request.session.get(OWN_SIGNUP, 0)) & ~Q(email=address)
    holders = Member.objects.named(name) | Member.objects.with_address(address)
    mail = Notice.objects.filter(member__in=holders, kind="email_confirmation")
    hopeful = mail.filter(state__in=[Notice.State.SENT, Notice.State.WAITING]).values("member")
    failed = mail.filter(state=Notice.State.FAILED).exclude(member__in=hopeful).values("member")
    for member in _unfinished(holders).filter(expired | mistyped | Q(pk__in=failed)):
        delete_member(member)


def mail_arrived(request: HttpRequest, member: Member) -> None:
    """Confirms the member's address, after they have used a code or a link mailed to it."""
    own = member.pk == request.session.get(OWN_SIGNUP)
    if not own and _unfinished(Member.objects.filter(pk=member.pk)).exists():
        # Somebody else may have signed up with this address, and chosen the password.
        member.set_unusable_password()
        member.save(update_fields=["password"])
    EmailAddress.objects.filter(user=member, email=member.email).update(verified=True)


def _unfinished(members: QuerySet[Member]) -> QuerySet[Member]:
    return members.filter(is_active=True).exclude(pk__in=Member.objects.joined())
