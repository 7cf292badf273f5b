"""Send notices by Web Push (RFC 8030), to each of a member's devices once."""

import hashlib
import json
from datetime import timedelta
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.http import parse_http_date_safe
from django.utils.translation import gettext_lazy as _

from accounts.links import with_next
from accounts.models import Member, Notice, PushDevice
from accounts.notices import attempts, push_key
from accounts.notices.attempts import LONGEST_RETRY_AFTER, DeliveryError
from accounts.notices.channels.base import Channel, wait_out_quiet_hours
from accounts.notices.deadlines import deadline_of
from accounts.notices.devices import known_origin
from accounts.notices.kinds import REMINDER, speaking_to, words_for

# How long a push service keeps a message for a device that is off, when no deadline says.
KEPT = timedelta(days=1)
KEPT_IF_URGENT = timedelta(hours=1)
LONGEST_KEPT = timedelta(days=28)


class Push(Channel):
    name = "push"
    label = _("Push")

    def __init__(self) -> None:
        self.session: Any = None
        # A service that is down is waited for once in a run, not once for each device.
        self.outages: dict[str, DeliveryError] = {}

    @classmethod
    def destinations(cls, member: Member) -> QuerySet[PushDevice]:
        return member.push_devices.all()

    def send(self, notice: Notice) -> None:
        if not wait_out_quiet_hours(notice) and attempts.claim(notice):
            self._send_to_devices(notice)

    def close(self) -> None:
        if self.session:
            self.session.close()

    def _send_to_devices(self, notice: Notice) -> None:
        errors = []
        for device in notice.member.push_devices.exclude(pk__in=notice.devices_reached):
            shared = PushDevice.objects.filter(endpoint=device.endpoint).count() > 1
            try:
                if self._post(device, _message(notice, shared), _headers(notice, shared)):
                    attempts.record_device_reached(notice, device.pk)
                else:
                    PushDevice.objects.filter(pk=device.pk).update(lapsed=True)
            except DeliveryError as error:
                errors.append(error)
        if errors:
            attempts.record_failure(notice, max(errors, key=lambda e: (not e.final, e.wait)))
        elif notice.devices_reached:
            attempts.record_sent(notice)
        else:
            # Every subscription had ended. That is no error of the club's, but nobody was told.
            attempts.close(notice, Notice.State.FAILED)

    def _post(self, device: PushDevice, message: bytes, headers: dict[str, str]) -> bool:
        """Posts, and returns whether the device is still subscribed. Errors omit its secret URL."""
        import requests  # It takes 4 MB, and many clubs send no push.

        self.session = self.session or requests.Session()
        origin = known_origin(device.endpoint)
        if origin is None:
            raise DeliveryError(
                "A device's push service is not in CARDCLUB_PUSH_HOSTS.", final=True
            )
        if origin in self.outages:
            raise self.outages[origin]
        keys = {"p256dh": device.p256dh, "auth": device.auth}
        sealed = _seal(message, {"endpoint": device.endpoint, "keys": keys})
        try:
            # Posted here and not by pywebpush, which would follow a redirect to any host.
            answer = self.session.post(
                device.endpoint,
                data=sealed,
                headers={**headers, "Authorization": push_key.authorization(origin)},
                timeout=settings.PUSH_TIMEOUT,
                allow_redirects=False,
            )
        except requests.RequestException as fault:
            self.outages[origin] = DeliveryError(f"No answer from {origin}: {type(fault).__name__}")
            raise self.outages[origin] from fault
        status = answer.status_code
        if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
            return False
        if status >= 300:
            raise DeliveryError(
                f"{origin} answered {status}.",
                final=status < 500 and status != HTTPStatus.TOO_MANY_REQUESTS,
                wait=_retry_after(answer.headers.get("Retry-After", "")),
            )
        return True


def _message(notice: Notice, shared: bool) -> bytes:
    """The payload for js/service-worker.js. Browsers keep old workers, so only add fields."""
    with speaking_to(notice.member):
        words = words_for(notice)
    message = {
        "title": words.title,
        "body": words.text,
        "url": notice.url,
        "tag": _topic(notice, shared),
        "lang": notice.member.mail_language,
        "icon": static("img/icon-192.png"),
    }
    if shared:
        message["title"] = f"{notice.member.name} · {words.title}"
        message["url"] = with_next(reverse("people"), notice.url)
    return json.dumps(message, ensure_ascii=False).encode()


def _topic(notice: Notice, shared: bool) -> str:
    """On a shared device, one person's notice of a match must not replace another's."""
    return f"{notice.topic}:{notice.member_id}" if shared else notice.topic


def _headers(notice: Notice, shared: bool) -> dict[str, str]:
    now, urgent = timezone.now(), notice.params.get("urgent")
    ends = deadline_of(notice) or notice.expires_at
    kept = ends - now if ends and ends > now else KEPT_IF_URGENT if urgent else KEPT
    return {
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(max(1, int(min(kept, LONGEST_KEPT).total_seconds()))),
        "Urgency": "high" if urgent or notice.kind == REMINDER else "normal",
        # A device that was off gets only the latest message about each match.
        "Topic": hashlib.sha256(_topic(notice, shared).encode()).hexdigest()[:32],
    }


def _retry_after(header: str) -> timedelta:
    """The header is a number of seconds, or a date."""
    if header.isdecimal():
        seconds = float(header)
    else:
        seconds = (parse_http_date_safe(header) or 0) - timezone.now().timestamp()
    return timedelta(seconds=min(max(seconds, 0), LONGEST_RETRY_AFTER.total_seconds()))


def _seal(message: bytes, subscription: dict[str, Any]) -> bytes:
    # Imported here, as it brings aiohttp, which would slow the start of every command.
    from pywebpush import WebPusher

    sealed: bytes = WebPusher(subscription).encode(message)["body"]
    return sealed
