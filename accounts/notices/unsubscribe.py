"""Stopping mail from a link, without signing in."""

from collections.abc import Iterable

from django.conf import settings
from django.core.signing import BadSignature, Signer
from django.db import transaction
from django.urls import reverse

from accounts.models import Member
from accounts.notices.choices import choice_name
from accounts.notices.kinds import Channel, Kind

SALT = "notices.unsubscribe"


def unsubscribe_url(member: Member, kind: str) -> str:
    """A link that never expires, and can do nothing but turn this member's mail off."""
    token = Signer(salt=SALT, sep=".").sign(f"{member.pk}.{kind}")
    return settings.CLUB_URL + reverse("unsubscribe", args=[token])


def read_token(token: str) -> tuple[Member, Kind] | None:
    try:
        member_id, kind = Signer(salt=SALT, sep=".").unsign(token).split(".")
    except BadSignature:
        return None
    member = Member.objects.filter(pk=member_id, deleted_at=None).first()
    return (member, Kind(kind)) if member else None


@transaction.atomic
def stop_mail(member: Member, kinds: Iterable[str]) -> None:
    row = Member.objects.select_for_update(no_key=True).filter(pk=member.pk)
    muted = {*row.get().muted_notices, *(choice_name(Channel.MAIL, kind) for kind in kinds)}
    member.muted_notices = sorted(muted)
    row.update(muted_notices=member.muted_notices)
