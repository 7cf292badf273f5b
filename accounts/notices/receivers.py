"""What notices do when a member signs out or asks for their data."""

from typing import Any
from urllib.parse import urlsplit

from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import Member
from accounts.notices.devices import SESSION_KEY
from accounts.signals import collect_member_data


@receiver(user_logged_out)
def stop_push_to_this_device(request: HttpRequest, user: Member | None, **_: Any) -> None:
    """Whoever uses the browser next must not get this member's notices."""
    if user and SESSION_KEY in request.session:
        user.push_devices.filter(pk=request.session[SESSION_KEY]).delete()


@receiver(collect_member_data)
def add_to_download(member: Member, **_: Any) -> dict[str, object]:
    sent = member.notices.exclude(sent_at=None).order_by("sent_at")
    return {
        "notices": {
            "turned_off": member.muted_notices,
            "daily_digest": member.daily_digest,
            "push_devices": [
                {"service": urlsplit(device.endpoint).hostname, "added": str(device.created_at)}
                for device in member.push_devices.order_by("pk")
            ],
            "sent": [
                {"kind": kind, "channel": channel, "url": url, "sent": str(sent_at)}
                for kind, channel, url, sent_at in sent.values_list(
                    "kind", "channel", "url", "sent_at"
                )
            ],
        }
    }
