"""Members whom no mail can reach ask the staff for a sign-in link."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import LinkRequest, Member, SignInKey
from accounts.notices.account_mail import queue
from accounts.sign_in import alerts, keys

LIFE = timedelta(days=7)


def can_be_mailed(member: Member) -> bool:
    return settings.SENDS_MAIL and bool(member.email)


def ask_staff(member: Member) -> None:
    LinkRequest.objects.update_or_create(member=member, defaults={"asked_at": timezone.now()})


def waiting() -> QuerySet[LinkRequest]:
    lately = LinkRequest.objects.filter(asked_at__gt=timezone.now() - LIFE, member__is_active=True)
    return lately.select_related("member").order_by("asked_at")


def close(member: Member) -> None:
    LinkRequest.objects.filter(member=member).delete()


@transaction.atomic
def issue_by_staff(member: Member, staff: Member) -> SignInKey:
    """Issues a sign-in link and alerts the member, as whoever holds it can see their cards."""
    close(member)
    if can_be_mailed(member) and member.last_login:
        queue(member, "staff_link", member.email, member.mail_language)
    alerts.tell(member, alerts.Kind.STAFF_LINK)
    return keys.issue(member, keys.Source.STAFF, by=staff)
