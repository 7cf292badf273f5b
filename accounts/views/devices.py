"""A member's signed-in devices and passkeys, and signing in on one more device."""

from allauth.usersessions.models import UserSession
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.forms.fields import PasswordGuardedForm
from accounts.models import Member
from accounts.sign_in import keys, sessions
from accounts.sign_in.passkeys import passkeys_of
from accounts.views.access import for_members, posted_id


@for_members
def devices(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method == "POST":
        _act(request, member)
        return redirect("devices")
    sessions.note_device(request, member)
    context = {
        "devices": [
            (device, sessions.device_name(device.user_agent))
            for device in sessions.devices_of(member)
        ],
        "passkeys": passkeys_of(member),
        "form": PasswordGuardedForm(member),
    }
    return render(request, "accounts/devices.html", context)


def _act(request: HttpRequest, member: Member) -> None:
    if "sign_out_others" in request.POST:
        sessions.sign_out_others(request, member)
        messages.success(request, _("Your other devices are signed out."))
    elif "remove_passkey" in request.POST:
        if passkeys_of(member).filter(pk=posted_id(request, "remove_passkey")).delete()[0]:
            messages.success(request, _("The passkey is removed."))
    else:
        others = UserSession.objects.filter(user=member).exclude(
            session_key=request.session.session_key
        )
        if device := others.filter(pk=posted_id(request, "sign_out")).first():
            sessions.sign_out(member, device)
            messages.success(request, _("That device is signed out."))


@for_members
def other_device(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method == "POST":
        keys.issue(member, keys.Source.DEVICE)
        return redirect("other-device")
    key = keys.live_keys().filter(member=member, source=keys.Source.DEVICE).first()
    return render(request, "accounts/other_device.html", {"key": key})
