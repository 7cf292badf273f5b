"""The notice settings page, push subscriptions, and the unsubscribe link."""

from dataclasses import asdict
from typing import cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.translation import get_language, gettext, override
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import ChatAddress, Member, PushDevice
from accounts.notices import devices, outbox, push_key
from accounts.notices.channels.chat import is_failing
from accounts.notices.channels.mail import Mail
from accounts.notices.chat_addresses import APPS
from accounts.notices.forms import ChoicesForm, SubscriptionForm
from accounts.notices.kinds import EVERY_KIND
from accounts.notices.progress import progress_of
from accounts.notices.turn_mail import digest_time
from accounts.notices.unsubscribe import read_token, stop_mail

get_or_post = require_http_methods(["GET", "HEAD", "POST"])


@login_required
@get_or_post
def notice_settings(request: HttpRequest) -> HttpResponse:
    member = cast(Member, request.user)
    form = ChoicesForm(member, request.POST if request.method == "POST" else None)
    if form.is_valid():
        form.save()
        messages.success(request, gettext("Your settings are saved."))
        return redirect("notice-settings")
    chat = ChatAddress.objects.filter(member=member).first()
    context = {
        "form": form,
        "sends_mail": settings.SENDS_MAIL,
        "gets_mail": Mail.reaches(member),
        "chat_apps": APPS,
        "chat_fails": chat and is_failing(chat),
        "chat_app": APPS[chat.app] if chat else "",
        "reachable": outbox.can_reach(member),
        "digest_time": digest_time(member),
    }
    return render(request, "notices/settings.html", context)


@never_cache
@require_safe
def notice_progress(request: HttpRequest, channel: str) -> HttpResponse:
    found = progress_of(request, channel)
    return JsonResponse(asdict(found) if found else {"state": "", "text": ""})


@never_cache
@get_or_post
def push_subscription(request: HttpRequest) -> HttpResponse:
    """A POST turns push on for this browser. Both methods answer with the state of push."""
    if not request.user.is_authenticated:
        return _sign_in_again()
    if request.method == "POST":
        form = SubscriptionForm(request.POST)
        if not form.is_valid():
            return JsonResponse({"detail": str(next(iter(form.errors.values()))[0])}, status=400)
        device = devices.add_device(request.user, **form.cleaned_data)
        devices.device_here(request, request.user).filter(lapsed=True).delete()
        request.session[devices.SESSION_KEY] = device.pk
    return _push_state(request, request.user)


@never_cache
@require_POST
def push_off(request: HttpRequest) -> HttpResponse:
    """Turn push off for the `endpoint`, or with `others` for every device but that one."""
    if not request.user.is_authenticated:
        return _sign_in_again()
    endpoint, others = request.POST.get("endpoint"), "others" in request.POST
    for device in PushDevice.with_lapsed.filter(member=request.user):
        if (device.endpoint == endpoint) != others:
            device.delete()
    if not others:
        request.session.pop(devices.SESSION_KEY, None)
    return _push_state(request, request.user)


def _push_state(request: HttpRequest, member: Member) -> HttpResponse:
    return JsonResponse(
        {
            "key": push_key.public_key(),
            "csrf": get_token(request),
            "endpoints": list(member.push_devices.values_list("endpoint", flat=True)),
            "wanted_here": devices.device_here(request, member).exists(),
            "reachable": outbox.can_reach(member),
        }
    )


def _sign_in_again() -> HttpResponse:
    return JsonResponse({"detail": gettext("You are signed out. Sign in again.")}, status=403)


@csrf_exempt
@never_cache
@get_or_post
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """One-click unsubscribe (RFC 8058). A GET only asks, as mail scanners follow links."""
    found = read_token(token)
    if found is None:
        return render(request, "notices/unsubscribe.html", status=404)
    member, kind = found
    stopped = None
    if request.method == "POST":
        stopped = "kind" if request.POST.get("stop") == "kind" else "all"
        stop_mail(member, kind.name if stopped == "kind" else EVERY_KIND)
    context = {"kind_label": kind.label, "stopped": stopped, "reachable": outbox.can_reach(member)}
    # The link is often opened in a browser that has never been to the club.
    with override(member.language or get_language()):
        return render(request, "notices/unsubscribe.html", context)
