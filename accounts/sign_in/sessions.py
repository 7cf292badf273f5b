"""A member's signed-in devices. Each is a session, which allauth's `UserSession` describes."""

from importlib import import_module
from typing import Any

from allauth.account.models import EmailAddress
from allauth.usersessions.models import UserSession
from django.conf import settings
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.contrib.sessions.backends.base import SessionBase
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import Member, PushDevice
from accounts.notices import devices
from accounts.sign_in import alerts, link_requests


def session_with(key: str | None) -> SessionBase:
    session: SessionBase = import_module(settings.SESSION_ENGINE).SessionStore(key)
    return session


def note_device(request: HttpRequest, member: Member) -> None:
    # A session that a program makes, with no request behind it, has no network address yet.
    if request.META.get("REMOTE_ADDR"):
        UserSession.objects.create_from_request(request, user=member)


def tell_of_new_device(request: HttpRequest, member: Member) -> None:
    # allauth is about to drop each device whose stored session is not signed in.
    request.session.save()
    device = _here(request).get()
    alerts.tell(member, alerts.Kind.DEVICE, device.user_agent, made_in=request, device=device)


def mark_as_let_in_by(request: HttpRequest, link: str) -> None:
    """Records that this device signed in by a "staff_link" or a "host_link"."""
    _here(request).update(data={link: True})


def is_on_hosts_word(request: HttpRequest, member: Member) -> bool:
    """Whether this device came in by a host's link, while the guest's own is still signed in."""
    if not member.is_guest or not _here(request).filter(data__has_key="host_link").exists():
        return False
    return any("host_link" not in device.data for device in other_devices(request, member))


def devices_of(member: Member) -> list[UserSession]:
    """The member's signed-in devices, most recently used first."""
    live: list[UserSession] = UserSession.objects.purge_and_list(member)
    return sorted(live, key=lambda device: device.last_seen_at, reverse=True)


def other_devices(request: HttpRequest | None, member: Member) -> list[UserSession]:
    here = request.session.session_key if request else None
    return [device for device in devices_of(member) if device.session_key != here]


def device_name(user_agent: str) -> str:
    """The browser and operating system, such as "Firefox, Windows"."""
    # Its patterns take time and memory to load, and few requests need them.
    from ua_parser import parse_os, parse_user_agent

    parts = (parse_user_agent(user_agent), parse_os(user_agent))
    return ", ".join(part.family for part in parts if part) or _("A browser")


def sign_out(member: Member, device: UserSession) -> None:
    """Ends the device's session and push, and cancels pending links and changes of address."""
    session = session_with(device.session_key)
    PushDevice.with_lapsed.filter(member=member, pk=session.get(devices.SESSION_KEY, 0)).delete()
    device.end()
    cancel_pending(member)


def sign_out_others(request: HttpRequest | None, member: Member) -> None:
    here = request.session.session_key if request else None
    for device in UserSession.objects.filter(user=member).exclude(session_key=here):
        sign_out(member, device)
    # A device whose session has ended some other way would go on getting push.
    pushed_here = request.session.get(devices.SESSION_KEY, 0) if request else 0
    PushDevice.with_lapsed.filter(member=member).exclude(pk=pushed_here).delete()
    member.screens.all().delete()
    cancel_pending(member)


def cancel_pending(member: Member) -> None:
    """Ends the member's unused sign-in links, and a change of address that is not confirmed."""
    member.sign_in_keys.all().delete()
    EmailAddress.objects.filter(user=member, verified=False).exclude(email=member.email).delete()


def stay_signed_in(request: HttpRequest, member: Member) -> None:
    """Keeps this session after a password change. It gets a new key, and stays the same device."""
    before = request.session.session_key
    update_session_auth_hash(request, member)
    UserSession.objects.filter(session_key=before).update(session_key=request.session.session_key)


@receiver(user_logged_in)
def _signed_in(request: HttpRequest, user: Member, **_: Any) -> None:
    note_device(request, user)
    link_requests.close(user)
    alerts.dismiss_old_news(request, user)


@receiver(user_logged_out)
def _forget_device(request: HttpRequest, **_: Any) -> None:
    _here(request).delete()


def _here(request: HttpRequest) -> Any:
    return UserSession.objects.filter(session_key=request.session.session_key)
