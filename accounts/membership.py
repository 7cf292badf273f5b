"""Changes to a membership: a new name, a guest who stays, a suspension, and deletion."""

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from accounts.models import Block, Member, Report
from accounts.notices.member_data import erase_from_notices, rename_in_notices
from accounts.sign_in.member_data import erase_ways_in
from accounts.sign_in.sessions import cancel_pending
from accounts.signals import member_deleted, member_suspended

# Everything else goes back to its default, so a field added later is erased too.
KEPT_ON_DELETION = {"id", "joined_at", "is_demo"}


@transaction.atomic
def rename(member: Member, name: str) -> None:
    earlier = Member.objects.lock(member.pk)[member.pk].name
    if name != earlier:
        Member.objects.filter(pk=member.pk).update(name=name)
        rename_in_notices(earlier, name)
    member.name = name


def keep_guest(member: Member) -> None:
    """Call it once the guest has a way to sign in."""
    Member.objects.filter(pk=member.pk).update(is_guest=False)
    member.is_guest = False


@transaction.atomic
def suspend(member: Member) -> None:
    if Member.objects.filter(pk=member.pk, is_active=True).update(is_active=False):
        member.is_active = False
        cancel_pending(member)
        member_suspended.send(sender=Member, member=member)


def restore(member: Member) -> None:
    """Sessions from before the suspension stay dead, as they may have been its cause."""
    suspended = Member.objects.filter(pk=member.pk, deleted_at=None, is_active=False)
    suspended.update(is_active=True, session_generation=F("session_generation") + 1)
    member.refresh_from_db(fields=["is_active", "session_generation"])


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


def erase_closed_reports() -> None:
    """Reports quote a deleted member's chat, so each goes once the staff have dealt with it."""
    Report.objects.filter(member__deleted_at__isnull=False, closed_at__isnull=False).delete()


def _erase_belongings(member: Member) -> None:
    EmailAddress.objects.filter(user=member).delete()
    Block.objects.filter(Q(blocker=member) | Q(blocked=member)).delete()
    reports = [str(pk) for pk in member.reports.values_list("pk", flat=True)]
    LogEntry.objects.filter(
        Q(content_type__model="member", object_id=str(member.pk))
        | Q(content_type__model="report", object_id__in=reports)
    ).delete()
    erase_closed_reports()
    erase_ways_in(member)
    erase_from_notices(member)
    member.api_tokens.all().delete()
    member.away_periods.all().delete()
    member.signup_links.all().delete()
