"""Ending a membership: for a time by the staff, or for good by the member."""

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import Block, Member
from accounts.notices.member_data import erase_from_notices
from accounts.signals import member_deleted, member_suspended

# Everything else goes back to its default, so a field added later is erased too.
KEPT_ON_DELETION = {"id", "joined_at", "is_demo"}


@transaction.atomic
def suspend(member: Member) -> None:
    if Member.objects.filter(pk=member.pk, is_active=True).update(is_active=False):
        member.is_active = False
        member_suspended.send(sender=Member, member=member)


def restore(member: Member) -> None:
    Member.objects.filter(pk=member.pk, deleted_at=None).update(is_active=True)
    member.refresh_from_db(fields=["is_active"])


@transaction.atomic
def delete_member(member: Member) -> None:
    """Erases the member's personal data.

    The row stays, as others' matches and ratings refer to it.
    """
    now = timezone.now()
    if not Member.objects.filter(pk=member.pk, deleted_at=None).update(deleted_at=now):
        return
    member_deleted.send(sender=Member, member=member)
    _erase_belongings(member)

    for field in Member._meta.concrete_fields:
        if field.attname not in KEPT_ON_DELETION:
            setattr(member, field.attname, field.get_default())
    # Neither is a name or an address that anybody could sign up with.
    member.name, member.email = f"#{member.pk}", f"{member.pk}@deleted"
    member.is_active, member.deleted_at = False, now
    member.set_unusable_password()
    member.save()


def _erase_belongings(member: Member) -> None:
    EmailAddress.objects.filter(user=member).delete()
    Block.objects.filter(Q(blocker=member) | Q(blocked=member)).delete()
    reports = [str(pk) for pk in member.reports.values_list("pk", flat=True)]
    LogEntry.objects.filter(
        Q(content_type__model="member", object_id=str(member.pk))
        | Q(content_type__model="report", object_id__in=reports)
    ).delete()
    member.reports.all().delete()  # They quote the member's chat.
    erase_from_notices(member)
    member.api_tokens.all().delete()
    member.away_periods.all().delete()
    member.signup_links.all().delete()
