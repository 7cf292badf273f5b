"""What notices do when a member signs out, asks for their data, or is deleted."""

from typing import Any
from urllib.parse import urlsplit

from django.contrib.auth.signals import user_logged_out
from django.db.models import Q
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import Member, Notice
from accounts.notices.devices import SESSION_KEY
from accounts.signals import collect_member_data, member_deleted


@receiver(user_logged_out)
def stop_push_to_this_device(request: HttpRequest, user: Member | None, **_: Any) -> None:
    """Whoever uses the browser next must not get this member's notices."""
    if user and SESSION_KEY in request.session:
        user.push_devices.filter(pk=request.session[SESSION_KEY]).delete()


@receiver(member_deleted)
def forget_member(member: Member, **_: Any) -> None:
    """Erase the member's notices, and their name from everyone else's.

    A blank name is written as "Former member".
    """
    member.notices.all().delete()
    member.push_devices.all().delete()
    naming = Q(params__contains={"players": [member.name]}) | Q(
        params__contains={"by": member.name}
    )
    for notice in Notice.objects.filter(naming).select_for_update().order_by("pk"):
        params = notice.params
        players = params.get("players", [])
        params["players"] = ["" if name == member.name else name for name in players]
        if params.get("by") == member.name:
            params["by"] = ""
        notice.save(update_fields=["params"])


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
