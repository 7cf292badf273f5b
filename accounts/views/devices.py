"""A member's signed-in devices and passkeys, and signing in on one more device."""

from allauth.usersessions.models import UserSession
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.forms.fields import PasswordGuardedForm
from accounts.models import Member
from accounts.sign_in import alerts, keys, sessions
from accounts.sign_in.passkeys import passkeys_of
from accounts.views.access import destination, for_members, for_owners, posted_id, with_proof


@for_owners
@with_proof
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


@for_owners
@with_proof
def other_device(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method == "POST":
        keys.issue(member, keys.Source.DEVICE)
        return redirect("other-device")
    key = keys.live_keys().filter(member=member, source=keys.Source.DEVICE).first()
    return render(request, "accounts/other_device.html", {"key": key})


@for_members
def dismiss_alerts(request: HttpRequest, member: Member) -> HttpResponse:
    shown = alerts.waiting(request, member).filter(pk__lte=posted_id(request, "latest"))
    alerts.dismiss(request, shown)
    return redirect(destination(request) or "/")


@for_owners
@with_proof
def reject_alerts(request: HttpRequest, member: Member) -> HttpResponse:
    """Ends the new devices and links. Passkeys and tokens end with the new password."""
    shown = list(alerts.waiting(request, member).filter(pk__lte=posted_id(request, "latest")))
    if not shown:
        return redirect(destination(request) or "/")
    for device in UserSession.objects.filter(pk__in=[alert.device_id for alert in shown]):
        sessions.sign_out(member, device)
    sessions.cancel_pending(member)
    alerts.dismiss(request, shown)
    messages.success(request, _("New devices are signed out, and unused sign-in links have ended."))
    links = {alerts.Kind.STAFF_LINK, alerts.Kind.HOST_LINK}
    if member.is_guest or all(alert.kind in links for alert in shown):
        return redirect(destination(request) or "/")
    messages.warning(request, _("Now choose a new password, so that nobody else can get in."))
    return redirect("account_change_password")
