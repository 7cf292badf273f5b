"""Every kind of access to an account besides the password, and revoking it on a password change."""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import invitations
from accounts.links import club_reach
from accounts.models import ChatAddress, Member
from accounts.notices.chat_addresses import APPS
from accounts.sign_in import keys, link_requests, sessions
from accounts.sign_in.passkeys import has_passkey_at, passkeys_of

CALENDARS = "calendars"


class WayIn(NamedTuple):
    key: str
    label: str
    revoke: Callable[[], object]


def can_sign_in_again(member: Member) -> bool:
    """Whether the member can get back in with nobody's help."""
    return not member.is_guest and (
        member.has_usable_password()
        or link_requests.can_be_mailed(member)
        or has_passkey_at(member, club_reach().url)
    )


def lasting_ways_in(member: Member) -> list[WayIn]:
    """The ways in that a member may choose to keep when they change their password."""
    ways = [
        *_each("passkey", passkeys_of(member), _("the passkey “%(name)s”")),
        *_each("token", member.api_tokens.order_by("pk"), _("the API token “%(name)s”")),
    ]
    chat = ChatAddress.objects.filter(member=member)
    for address in chat:
        label = _("notices to %(app)s") % {"app": APPS.get(address.app, address.app)}
        ways.append(WayIn(f"chat-{address.created_at.timestamp()}", label, chat.delete))
    invited = invitations.live_links().filter(inviter=member)
    if ids := sorted(invited.values_list("pk", flat=True)):
        words = ngettext("%(count)d invitation link", "%(count)d invitation links", len(ids))
        ways.append(WayIn(f"invitations-{ids[-1]}", words % {"count": len(ids)}, invited.delete))
    handed_out = keys.live_keys().filter(known_to=member).exclude(member=member)
    if ids := sorted(handed_out.values_list("pk", flat=True)):
        words = ngettext(
            "%(count)d unused sign-in link for somebody else",
            "%(count)d unused sign-in links for other members",
            len(ids),
        )
        ways.append(WayIn(f"links-{ids[-1]}", words % {"count": len(ids)}, handed_out.delete))
    if Member.objects.filter(pk=member.pk, has_calendar_app=True).exists():
        ways.append(WayIn(CALENDARS, _("calendar subscriptions"), lambda: _end_calendars(member)))
    return ways


@transaction.atomic
def replace_password(
    request: HttpRequest | None, member: Member, password: str, kept: Collection[str] = ()
) -> list[str]:
    """Sets the password, and revokes every way in except this browser and the keys in `kept`.

    Returns the labels of what it revoked.
    """
    ended = []
    if count := len(sessions.other_devices(request, member)):
        words = ngettext(
            "the sign-in on %(count)d other device",
            "the sign-ins on %(count)d other devices",
            count,
        )
        ended.append(words % {"count": count})
    if count := member.screens.count():
        words = ngettext("%(count)d paired screen", "%(count)d paired screens", count)
        ended.append(words % {"count": count})
    member.set_password(password)
    member.save(update_fields=["password"])
    sessions.sign_out_others(request, member)
    listed = lasting_ways_in(member)
    for way in listed:
        if way.key not in kept:
            way.revoke()
            ended.append(way.label)
    if CALENDARS not in {*kept, *(way.key for way in listed)}:
        # An address may have been copied, and not used yet.
        _end_calendars(member)
    return ended


def _end_calendars(member: Member) -> None:
    row = Member.objects.filter(pk=member.pk)
    row.update(calendar_generation=F("calendar_generation") + 1, has_calendar_app=False)
    member.refresh_from_db(fields=["calendar_generation", "has_calendar_app"])


def _each(kind: str, rows: QuerySet[Any], words: str) -> list[WayIn]:
    return [
        WayIn(f"{kind}-{row.pk}", words % {"name": row}, rows.filter(pk=row.pk).delete)
        for row in rows
    ]
