"""Which channels a member uses for which notices."""

from allauth.account.models import EmailAddress
from django.conf import settings

from accounts.models import Member
from accounts.notices.kinds import Channel


def choice_name(channel: str, kind: str) -> str:
    return f"{channel}:{kind}"


def wants(member: Member, channel: str, kind: str) -> bool:
    return member.is_active and choice_name(channel, kind) not in member.muted_notices


def has_channel(member: Member, channel: str) -> bool:
    """Whether something sent this way would arrive."""
    if channel == Channel.PUSH:
        return member.push_devices.exists()
    if not settings.SENDS_MAIL or member.is_demo:
        return False
    return bool(
        EmailAddress.objects.filter(user=member, email=member.email, verified=True).exists()
    )


def uses(member: Member, channel: str, kind: str) -> bool:
    return wants(member, channel, kind) and has_channel(member, channel)
