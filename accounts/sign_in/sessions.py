"""A member's signed-in devices. Each is a session, which allauth's `UserSession` describes."""

from importlib import import_module
from typing import Any

from allauth.account.models import EmailAddress
from allauth.usersessions.models import UserSession
from django.conf import settings
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import Member, PushDevice
from accounts.notices import devices
from accounts.sign_in import link_requests


def note_device(request: HttpRequest, member: Member) -> None:
    # A session that a program makes, with no request behind it, has no network address yet.
    if request.META.get("REMOTE_ADDR"):
        UserSession.objects.create_from_request(request, user=member)


def mark_as_from_staff(request: HttpRequest) -> None:
    _here(request).update(data={"staff_link": True})


def devices_of(member: Member) -> list[UserSession]:
    """The one used last comes first."""
    live: list[UserSession] = UserSession.objects.purge_and_list(member)
    return sorted(live, key=lambda device: device.last_seen_at, reverse=True)


def device_name(user_agent: str) -> str:
    """Such as "Firefox, Windows"."""
    # Its patterns take time and memory to load, and few requests need them.
    from ua_parser import parse_os, parse_user_agent

    parts = (parse_user_agent(user_agent), parse_os(user_agent))
    return ", ".join(part.family for part in parts if part) or _("A browser")


def sign_out(member: Member, device: UserSession) -> None:
    """Also stops its push, and cancels what it may have set up for getting back in."""
    session = import_module(settings.SESSION_ENGINE).SessionStore(device.session_key)
    PushDevice.with_lapsed.filter(member=member, pk=session.get(devices.SESSION_KEY)).delete()
    device.end()
    cancel_pending(member)


def sign_out_others(request: HttpRequest | None, member: Member) -> None:
    here = request.session.session_key if request else None
    for device in UserSession.objects.filter(user=member).exclude(session_key=here):
        sign_out(member, device)
    cancel_pending(member)


def cancel_pending(member: Member) -> None:
    """Ends the member's unused sign-in links, and a change of address that is not confirmed."""
    member.sign_in_keys.all().delete()
    EmailAddress.objects.filter(user=member, verified=False).exclude(email=member.email).delete()


def stay_signed_in(request: HttpRequest, member: Member) -> None:
    """After a new password. The session gets a new key, and stays the same device."""
    before = request.session.session_key
    update_session_auth_hash(request, member)
    UserSession.objects.filter(session_key=before).update(session_key=request.session.session_key)


@receiver(user_logged_in)
def _signed_in(request: HttpRequest, user: Member, **_: Any) -> None:
    note_device(request, user)
    link_requests.close(user)


@receiver(user_logged_out)
def _forget_device(request: HttpRequest, **_: Any) -> None:
    _here(request).delete()


def _here(request: HttpRequest) -> Any:
    return UserSession.objects.filter(session_key=request.session.session_key)
