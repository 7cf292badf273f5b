"""Stopping mail from a link, without signing in."""

from django.core.signing import BadSignature, Signer
from django.db import transaction
from django.urls import reverse

from accounts.links import link_for_others
from accounts.models import Member
from accounts.notices.kinds import KINDS, NoticeKind, choice_name

SALT = "notices.unsubscribe"


def unsubscribe_url(member: Member, kind: str) -> str:
    """A link that never expires, and can do nothing but turn this member's mail off."""
    token = Signer(salt=SALT, sep=".").sign(f"{member.pk}.{kind}")
    return link_for_others(reverse("unsubscribe", args=[token]))


def read_token(token: str) -> tuple[Member, NoticeKind] | None:
    try:
        member_id, kind = Signer(salt=SALT, sep=".").unsign(token).split(".")
    except BadSignature:
        return None
    member = Member.objects.filter(pk=member_id, deleted_at=None).first()
    return (member, KINDS[kind]) if member and kind in KINDS else None


@transaction.atomic
def stop_mail(member: Member, kind: str) -> None:
    row = Member.objects.select_for_update(no_key=True).filter(pk=member.pk)
    muted = {*row.get().muted_notices, choice_name("mail", kind)}
    member.muted_notices = sorted(muted)
    row.update(muted_notices=member.muted_notices)
