"""A member's push subscriptions, and the push services that the club may post to."""

import re
from collections.abc import Collection
from typing import Any

from django.conf import settings
from django.contrib.auth.signals import user_logged_out
from django.db.models import QuerySet
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import Member, PushDevice

MOST_DEVICES = 10
# The device that this session turned push on for.
SESSION_KEY = "push_device"

# Stricter than a URL parser, so that no two parsers can disagree about the host.
ENDPOINT = re.compile(r"(?P<origin>https?://[a-z0-9.-]+(?::[0-9]{1,5})?)/[!-\[\]-~]*")


def known_origin(endpoint: str) -> str | None:
    """The endpoint's origin, if it is a push service that the club may post to."""
    found = ENDPOINT.fullmatch(endpoint)
    if not found:
        return None
    origin = found["origin"]
    if origin.startswith("https://"):
        origin = origin.removesuffix(":443")
    return origin if any(_covers(entry, origin) for entry in settings.PUSH_HOSTS) else None


def _covers(entry: str, origin: str) -> bool:
    if entry.startswith("."):
        return origin.startswith("https://") and origin.endswith(entry)
    return origin in (entry.rstrip("/"), f"https://{entry}")


def add_device(
    member: Member, endpoint: str, p256dh: str, auth: str, beside: Collection[Member] = ()
) -> PushDevice:
    """Subscribes a browser, and drops the member's oldest over the limit.

    It is taken from any other member, except those `beside` them on a shared device.
    """
    PushDevice.with_lapsed.filter(endpoint=endpoint).exclude(member__in=[member, *beside]).delete()
    device, _ = PushDevice.with_lapsed.update_or_create(
        endpoint=endpoint,
        member=member,
        defaults={
            "p256dh": p256dh,
            "auth": auth,
            "lapsed": False,
            "created_at": timezone.now(),
        },
    )
    own = PushDevice.with_lapsed.filter(member=member)
    oldest = own.order_by("lapsed", "-created_at", "-pk").values("pk")[MOST_DEVICES:]
    own.filter(pk__in=oldest).delete()
    return device


def device_here(request: HttpRequest, member: Member) -> QuerySet[PushDevice]:
    """The device that this session turned push on for, unless it has been turned off since."""
    return PushDevice.with_lapsed.filter(member=member, pk=request.session.get(SESSION_KEY, 0))


@receiver(user_logged_out)
def stop_push_to_this_device(request: HttpRequest, user: Member | None, **_: Any) -> None:
    """Whoever uses the browser next must not get this member's notices."""
    if user:
        device_here(request, user).delete()
