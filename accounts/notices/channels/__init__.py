"""The channels that deliver notices. To add one, write a `Channel` and list it here."""

from accounts.models import Member
from accounts.notices.channels.base import Channel
from accounts.notices.channels.chat import ChatApp
from accounts.notices.channels.mail import Mail
from accounts.notices.channels.push import Push
from accounts.notices.kinds import wants

CHANNELS: dict[str, type[Channel]] = {channel.name: channel for channel in (Mail, Push, ChatApp)}


def uses(member: Member, channel: str, kind: str) -> bool:
    """Whether the member wants this kind by this channel, and it would arrive."""
    return wants(member, channel, kind) and CHANNELS[channel].reaches(member)
