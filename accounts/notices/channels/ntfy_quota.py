"""The daily quota of an ntfy server. It is per sender, so the whole club shares one."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

from django.db import InterfaceError, OperationalError
from django.dispatch import Signal
from django.utils import timezone

from accounts.models import NtfyDay
from accounts.notices.channels.apprise import QuotaError

# ntfy.sh takes 250 messages a day, and counts anew at midnight UTC. The last 50 are the reserve.
BEFORE_RESERVE = {"ntfy.sh": 200}
# Its day may end at another time than ours, so a server that has refused is tried again.
ASK_AGAIN_AFTER = timedelta(hours=1)

# Sent with `usage=`, an NtfyDay, when messages begin to be held back. It may come again that day.
ran_short = Signal()


def server_of(service: Any) -> str | None:
    """The server whose quota an Apprise plugin uses. An account may have a quota of its own."""
    if service.service_name != "ntfy" or service.user or service.token:
        return None
    if service.mode == "cloud":
        return "ntfy.sh"
    return f"{service.host}:{service.port}" if service.port else str(service.host)


@contextmanager
def spending(service: Any, *, from_reserve: bool) -> Iterator[None]:
    """Counts the block's messages, or raises QuotaError first. Needs the chat channel's lock."""
    server, now = server_of(service), timezone.now()
    if server is None:
        yield
        return
    usage = NtfyDay.objects.get_or_create(server=server, day=now.date())[0]
    just_refused = usage.refused_at and now - usage.refused_at < ASK_AGAIN_AFTER
    if just_refused or (_is_in_reserve(usage) and not from_reserve):
        raise QuotaError
    was_short = _is_short(usage)
    try:
        yield
        usage.sent, usage.refused_at = usage.sent + len(service.topics), None
    except QuotaError:
        usage.refused_at = now
        raise
    finally:
        # The message may have been sent, so a database outage must not make it count as failed.
        with suppress(OperationalError, InterfaceError):
            usage.save()
            if _is_short(usage) and not was_short:
                ran_short.send(NtfyDay, usage=usage)


def short_servers() -> list[str]:
    """The servers for which messages are held back today."""
    today = NtfyDay.objects.filter(day=timezone.now().date()).order_by("server")
    return [usage.server for usage in today if _is_short(usage)]


def _is_in_reserve(usage: NtfyDay) -> bool:
    return usage.server in BEFORE_RESERVE and usage.sent >= BEFORE_RESERVE[usage.server]


def _is_short(usage: NtfyDay) -> bool:
    return usage.refused_at is not None or _is_in_reserve(usage)
