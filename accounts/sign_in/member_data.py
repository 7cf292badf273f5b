"""A member's sign-in data: adding it to their download, erasing it, and pruning expired rows."""

from typing import Any

from allauth.usersessions.models import UserSession
from django.contrib.sessions.models import Session
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import LimitCount, LinkRequest, Member, SignInAlert, SignInKey
from accounts.sign_in import alerts, link_requests, sessions
from accounts.sign_in.passkeys import passkeys_of
from accounts.signals import collect_member_data


@receiver(collect_member_data)
def add_to_download(member: Member, **_: Any) -> dict[str, object]:
    return {
        "devices": [
            {
                "browser": device.user_agent,
                "network_address": device.ip,
                "signed_in": device.created_at,
                "last_seen": device.last_seen_at,
            }
            for device in sessions.devices_of(member)
        ],
        "passkeys": [
            {"name": str(passkey), "added": passkey.created_at, "last_used": passkey.last_used_at}
            for passkey in passkeys_of(member)
        ],
        "screens": list(member.screens.order_by("pk").values("paired_at", "tournament_id")),
        "new_ways_in": list(
            member.sign_in_alerts.order_by("pk").values("kind", "label", "created_at")
        ),
    }


def erase_ways_in(member: Member) -> None:
    sessions.sign_out_others(None, member)
    passkeys_of(member).delete()
    member.known_keys.all().delete()
    member.sign_in_alerts.all().delete()
    link_requests.close(member)


def prune() -> None:
    now = timezone.now()
    SignInKey.objects.filter(expires_at__lte=now).delete()
    LinkRequest.objects.filter(asked_at__lte=now - link_requests.LIFE).delete()
    SignInAlert.objects.filter(created_at__lte=now - alerts.KEPT).delete()
    LimitCount.objects.filter(expires__lte=now).delete()
    live = Session.objects.filter(expire_date__gt=now).values("session_key")
    UserSession.objects.exclude(session_key__in=live).delete()
