"""The Preferences and Account tabs, and the preferences that scripts set."""

from collections.abc import Mapping

from django.conf import settings
from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.forms.fields import NAME_TAKEN
from accounts.forms.settings import TEXT_SIZES, PreferencesForm
from accounts.models import Member
from accounts.notices.deadlines import deadlines_in_quiet_hours
from accounts.notices.outbox import reconsider
from accounts.sign_in import proof
from accounts.time_zones import known_zones
from accounts.views.access import for_members, for_owners, posted, proof_page

SWITCH = {"on": True, "off": False}
AT_TABLE: dict[str, Mapping[str, int]] = {
    "sounds": SWITCH,
    "read_aloud": SWITCH,
    "confirm_challenges": SWITCH,
    "text_size": {str(size): size for size in TEXT_SIZES},
}


@for_owners
def preferences(request: HttpRequest, member: Member) -> HttpResponse:
    form = PreferencesForm(member, posted(request))
    if form.is_valid() and "name" in form.changed_data and proof.needs_sign_in(request):
        # The member signs in with it.
        words = _("Others have used this device too, so show that it is you first.")
        form.add_error("name", format_html('<a href="{}">{}</a>', proof_page(request.path), words))
    if form.is_valid():
        try:
            with transaction.atomic():
                form.save()
        except IntegrityError:
            form.add_error("name", NAME_TAKEN)
        else:
            return _saved(request, form.cleaned_data["language"])
    context = {"form": form, "quiet_deadlines": deadlines_in_quiet_hours(member)}
    return render(request, "accounts/preferences.html", context)


def _saved(request: HttpRequest, language: str) -> HttpResponse:
    response = redirect("settings")
    cookie = settings.LANGUAGE_COOKIE_NAME
    if language:
        response.set_cookie(cookie, language, settings.LANGUAGE_COOKIE_AGE, samesite="Lax")
    else:
        response.delete_cookie(cookie)
        request.COOKIES.pop(cookie, None)
    with translation.override(language or translation.get_language_from_request(request)):
        messages.success(request, _("Saved."))
    return response


@for_members
def account(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "accounts/account.html")


@require_POST
@for_members
def set_at_table(request: HttpRequest, member: Member, name: str) -> HttpResponse:
    choices, choice = AT_TABLE[name], request.POST.get(name, "")
    if choice not in choices:
        refusal = f"{name} must be {' or '.join(choices)}."
        return HttpResponseBadRequest(refusal, content_type="text/plain")
    Member.objects.filter(pk=member.pk).update(**{name: choices[choice]})
    return HttpResponse(status=204)


@require_POST
@for_members
def detect_time_zone(request: HttpRequest, member: Member) -> HttpResponse:
    """Take the browser's time zone, unless the member has one already."""
    zone = request.POST.get("time_zone", "")
    if zone not in known_zones():
        return HttpResponseBadRequest("time_zone is not a known zone.", content_type="text/plain")
    unknown = Member.objects.filter(pk=member.pk, time_zone_known=False)
    if unknown.update(time_zone=zone, time_zone_known=True):
        reconsider(member.pk)
    return HttpResponse(status=204)
