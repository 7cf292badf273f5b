"""Connecting a chat app, testing it and disconnecting it."""

from datetime import timedelta
from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts.models import ChatAddress, Member
from accounts.notices import progress
from accounts.notices.channels.chat import ChatApp, queue_test
from accounts.notices.chat_addresses import APPS, new_topic
from accounts.notices.forms import ChatAddressForm
from accounts.notices.kinds import TEST

MOST_TESTS_AN_HOUR = 10
# The offered topic stays in the session, as a phone may reload the page while ntfy is open.
OFFERED_TOPIC = "ntfy_topic"


@sensitive_post_parameters()
@never_cache
@login_required
def connect(request: HttpRequest, app: str) -> HttpResponse:
    member = cast(Member, request.user)
    if app not in APPS or member.is_demo:
        raise Http404
    offered = request.session.setdefault(OFFERED_TOPIC, new_topic()) if app == "ntfy" else ""
    posted = request.POST if request.method == "POST" else None
    form = ChatAddressForm(app, posted, initial={"address": offered})
    if not form.is_valid():
        context = {"form": form, "app": app, "app_name": APPS[app]}
        return render(request, "notices/chat_app.html", context)
    fields = {"app": app, "url": form.cleaned_data["address"], "created_at": timezone.now()}
    ChatAddress.objects.update_or_create(member=member, defaults=fields)
    request.session.pop(OFFERED_TOPIC, None)
    return _send_test(request, member)


@require_POST
@login_required
def test(request: HttpRequest) -> HttpResponse:
    member = cast(Member, request.user)
    return _send_test(request, member) if ChatApp.reaches(member) else _back()


@require_POST
@login_required
def disconnect(request: HttpRequest) -> HttpResponse:
    ChatAddress.objects.filter(member=cast(Member, request.user)).delete()
    return _back()


def _send_test(request: HttpRequest, member: Member) -> HttpResponse:
    lately = member.notices.filter(kind=TEST, created_at__gt=timezone.now() - timedelta(hours=1))
    if lately.count() >= MOST_TESTS_AN_HOUR:
        progress.forget(request, ChatApp.name)
        messages.error(request, gettext("That is enough tests for now. Try again in an hour."))
        return redirect("notice-settings")
    progress.follow(request, queue_test(member))
    return _back()


def _back() -> HttpResponse:
    return redirect(reverse("notice-settings") + "#chat")
