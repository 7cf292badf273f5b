"""A member's data in notices: adding it to their download, renaming it and erasing it."""

from typing import Any
from urllib.parse import urlsplit

from django.db.models import Q
from django.dispatch import receiver

from accounts.models import ChatAddress, Member, Notice, PushDevice
from accounts.signals import collect_member_data


@receiver(collect_member_data)
def add_to_download(member: Member, **_: Any) -> dict[str, object]:
    sent = member.notices.exclude(sent_at=None).order_by("sent_at")
    return {
        "notices": {
            "turned_off": member.muted_notices,
            "daily_digest": member.daily_digest,
            "push_devices": [
                {"service": urlsplit(device.endpoint).hostname, "added": str(device.created_at)}
                for device in PushDevice.with_lapsed.filter(member=member).order_by("pk")
            ],
            "chat_apps": [
                {"app": address.app, "added": str(address.created_at)}
                for address in ChatAddress.objects.filter(member=member)
            ],
            "sent": [
                {"kind": kind, "channel": channel, "url": url, "sent": str(sent_at)}
                for kind, channel, url, sent_at in sent.values_list(
                    "kind", "channel", "url", "sent_at"
                )
            ],
        }
    }


def erase_from_notices(member: Member) -> None:
    """Delete the member's notices, devices and chat address, and blank their name elsewhere.

    Call it after their matches have been left: that queues notices, and a move locks its match
    before its notices, so the other order could deadlock.
    """
    member.notices.all().delete()
    PushDevice.with_lapsed.filter(member=member).delete()
    ChatAddress.objects.filter(member=member).delete()
    rename_in_notices(member.name, "")


def rename_in_notices(name: str, new_name: str) -> None:
    """Replaces a name in stored notices, so that a later deletion still finds them all.

    Only a whole name matches, and no two members have the same one.
    """
    naming = Q(params__contains={"players": [name]}) | Q(params__contains={"by": name})
    for notice in Notice.objects.filter(naming).select_for_update().order_by("pk"):
        players = notice.params.get("players", [])
        notice.params["players"] = [new_name if each == name else each for each in players]
        if notice.params.get("by") == name:
            notice.params["by"] = new_name
        notice.save(update_fields=["params"])
