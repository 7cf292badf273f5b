"""Changes to a membership: its name, a guest who stays, staff rights, suspension and deletion."""

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from accounts.models import Block, Member, Report, SignInKey
from accounts.notices.member_data import erase_from_notices, rename_in_notices
from accounts.sign_in.member_data import erase_ways_in
from accounts.sign_in.sessions import sign_out_others
from accounts.signals import face_changed, member_deleted, member_renamed, member_suspended

# Everything else goes back to its default, so a field added later is erased too.
KEPT_ON_DELETION = {"id", "joined_at", "is_demo"}


@transaction.atomic
def rename(member: Member, name: str) -> None:
    earlier = Member.objects.lock(member.pk)[member.pk].name
    if name != earlier:
        Member.objects.filter(pk=member.pk).update(name=name)
        rename_in_notices(earlier, name)
        member_renamed.send(sender=Member, member=member)
    member.name = name


@transaction.atomic
def pick_face(member: Member, face: str) -> None:
    if face != member.face:
        Member.objects.filter(pk=member.pk).update(picked_face=face)
        member.picked_face = face
        face_changed.send(sender=Member, member=member)


def keep_guest(member: Member) -> None:
    """Makes a guest a full member. Call it once they have a way to sign in."""
    Member.objects.filter(pk=member.pk).update(is_guest=False, network="")
    member.is_guest, member.network = False, ""
    member.sign_in_keys.filter(source=SignInKey.Source.HOST).delete()


@transaction.atomic
def set_staff(member: Member, is_staff: bool) -> None:
    """Grants or revokes staff rights. Revoking ends the sign-in links they may have copied."""
    Member.objects.filter(pk=member.pk).update(is_staff=is_staff)
    member.is_staff = is_staff
    if not is_staff:
        member.known_keys.filter(source=SignInKey.Source.STAFF).delete()


def is_only_staff(member: Member) -> bool:
    staff = Member.objects.filter(is_staff=True, is_active=True)
    return member.is_staff and not staff.exclude(pk=member.pk).exists()


@transaction.atomic
def suspend(member: Member) -> None:
    if Member.objects.filter(pk=member.pk, is_active=True).update(is_active=False):
        member.is_active = False
        sign_out_others(None, member)
        member.known_keys.all().delete()
        member.sign_in_alerts.all().delete()
        member_suspended.send(sender=Member, member=member)


def restore(member: Member) -> None:
    """Lifts a suspension. Earlier sessions stay invalid, as they may have been its cause."""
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
    """Deletes the closed reports on deleted members, as reports quote their chat."""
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
