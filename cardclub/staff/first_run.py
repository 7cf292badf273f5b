"""Making the first staff member, by the link that `up` prints or by CARDCLUB_SETUP_CODE."""

import hashlib
import secrets
from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from django import forms
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts.adapter import ADDRESS_TAKEN
from accounts.club import locked_club
from accounts.forms import fields
from accounts.links import club_reach
from accounts.models import Club, Member
from accounts.views.access import posted
from cardclub.hosting.reach import COMPUTER, NETWORK
from cardclub.staff import reach
from cardclub.staff.club_settings import ClubForm

ASKED = frozenset({"name", "time_zone", "signup"})


@transaction.atomic
def new_setup_path() -> str:
    """The path of a fresh link, or "" if the club has staff. Any earlier link stops working."""
    key = "" if has_staff() else secrets.token_urlsafe(24)
    club = locked_club()
    club.setup_key = key and _hashed(key)
    club.save(update_fields=["setup_key"])
    return key and reverse("admin:setup", args=[key])


class SetupCodeForm(forms.Form):
    code = forms.CharField(
        label=_("Set-up code"),
        help_text=_("It is what CARDCLUB_SETUP_CODE was set to when the club was started."),
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "off", "autofocus": True}),
    )

    def clean_code(self) -> None:
        if not constant_time_compare(self.cleaned_data["code"], settings.SETUP_CODE):
            raise forms.ValidationError(_("That is not the code."))


@never_cache
@sensitive_post_parameters()
def ask_for_code(request: HttpRequest) -> HttpResponse:
    if not settings.SETUP_CODE or has_staff():
        return redirect("/")
    refusal: HttpResponse | None = ratelimit.consume_or_429(request, action="setup_code", key="all")
    if refusal:
        return refusal
    form = SetupCodeForm(posted(request))
    if form.is_valid():
        return redirect(new_setup_path() or "/")
    return render(request, "staff/setup_code.html", {"form": form})


class FounderForm(forms.Form):
    username = fields.NameField()
    email = fields.AddressField(help_text=_("You can leave this empty."))
    password = fields.new_password_field(_("Password"))

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.fields["username"].label = _("Your name")
        self.fields["email"].required = False

    def clean_username(self) -> str:
        return fields.refuse_taken_name(self.cleaned_data["username"], Member())

    def clean_email(self) -> str:
        address: str = self.cleaned_data["email"]
        if Member.objects.with_address(address).exists():
            raise forms.ValidationError(ADDRESS_TAKEN)
        return address

    def save(self, language: str) -> Member:
        given = self.cleaned_data
        # Another member's unconfirmed change to this address does not reserve it.
        EmailAddress.objects.filter(email=given["email"], verified=False, primary=False).delete()
        return Member.objects.create_user(
            given["username"],
            given["email"],
            given["password"],
            browser_language=language,
        )


@never_cache
@transaction.atomic
def set_up(request: HttpRequest, key: str) -> HttpResponse:
    # Locked, so that of two people who send the form at once only one becomes staff.
    club = Club.objects.select_for_update().filter(setup_key=_hashed(key)).first()
    if club is None or has_staff():
        return render(request, "staff/setup_lapsed.html", status=404)
    user = request.user
    member = user if isinstance(user, Member) and not user.is_guest else None
    club_form = ClubForm(posted(request), only=ASKED)
    if "signup" not in club.chosen | settings.CLUB_FIXED:
        club_form.initial["signup"] = "invitation"
    founder_form = FounderForm(posted(request))
    choice = request.POST.get("reach", "") if reach.can_choose() else ""
    if not (club_form.is_valid() and (member or founder_form.is_valid())):
        context = {
            "club_form": club_form,
            "form": None if member else founder_form,
            "guess_zone": not club_form.is_bound and "time_zone" not in settings.CLUB_FIXED,
            "options": reach.options(request, choice or _suggested()) if reach.can_choose() else (),
            "has_members": Member.objects.filter(is_active=True).exists(),
        }
        return render(request, "staff/setup.html", context)
    club_form.save()
    if member is None:
        member = founder_form.save(request.LANGUAGE_CODE)
        get_adapter(request).login(request, member)
    Member.objects.filter(pk=member.pk).update(is_staff=True)
    Club.objects.update(setup_key="", checklist_open=True)
    is_new = not reach.why_not(request, choice) and choice != club_reach().chosen.way.choice
    return redirect((is_new and reach.choose(request, choice)) or "admin:index")


def _suggested() -> str:
    """The household's network, unless a command or a flag has said otherwise."""
    now = club_reach()
    return NETWORK if now.choice == COMPUTER and not now.choice_by_flag else now.choice


def has_staff() -> bool:
    return Member.objects.filter(is_staff=True, is_active=True).exists()


def _hashed(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()
