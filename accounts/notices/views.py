"""The notice settings page and the unsubscribe link."""

from dataclasses import asdict
from typing import cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.request import split_domain_port, validate_host
from django.shortcuts import redirect, render
from django.utils.translation import get_language, gettext, override
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import ChatAddress, Member
from accounts.notices import outbox
from accounts.notices.channels.chat import is_failing
from accounts.notices.channels.mail import Mail
from accounts.notices.chat_addresses import APPS
from accounts.notices.forms import ChoicesForm
from accounts.notices.kinds import EVERY_KIND
from accounts.notices.progress import progress_of
from accounts.notices.turn_mail import digest_time
from accounts.notices.unsubscribe import read_token, stop_mail

get_or_post = require_http_methods(["GET", "HEAD", "POST"])


@login_required
@get_or_post
def notice_settings(request: HttpRequest) -> HttpResponse:
    member = cast(Member, request.user)
    push_works = _browser_has_push(request)
    posted = request.POST if request.method == "POST" else None
    form = ChoicesForm(member, posted, push_works=push_works)
    if form.is_valid():
        form.save()
        messages.success(request, gettext("Your settings are saved."))
        return redirect("notice-settings")
    chat = ChatAddress.objects.filter(member=member).first()
    context = {
        "form": form,
        "push_works": push_works,
        "sends_mail": settings.SENDS_MAIL,
        "gets_mail": Mail.reaches(member),
        "chat_apps": APPS,
        "chat_fails": chat and is_failing(chat),
        "chat_app": APPS[chat.app] if chat else "",
        "reachable": outbox.can_reach(member),
        "digest_time": digest_time(member),
    }
    return render(request, "notices/settings.html", context)


def _browser_has_push(request: HttpRequest) -> bool:
    """Browsers have push only over https, or on the club's own computer."""
    host, _port = split_domain_port(request.get_host())
    return request.is_secure() or validate_host(host, [".localhost", "127.0.0.1", "[::1]"])


@never_cache
@require_safe
def notice_progress(request: HttpRequest, channel: str) -> HttpResponse:
    found = progress_of(request, channel)
    return JsonResponse(asdict(found) if found else {"state": "", "text": ""})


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
