"""Becoming a guest: a member with only a name."""

import secrets
from typing import Any, Self

from allauth.account.adapter import get_adapter
from allauth.core import ratelimit
from django import forms
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext

from accounts import unconfirmed
from accounts.club import club_settings
from accounts.forms import fields
from accounts.invitations import comes_to_tournament, inviter_of, may_be_guest
from accounts.links import with_next
from accounts.models import Member
from accounts.networks import network_of
from accounts.sign_in import keys, people
from accounts.time_zones import known_zones


class GuestForm(forms.Form):
    name = fields.NameField()

    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request = request

    @classmethod
    def with_any_name(cls, request: HttpRequest) -> Self:
        """A form bound to a random unused name, for a visitor who is not asked for one."""
        most = 10_000
        while True:
            number = most // 10 + secrets.randbelow(most - most // 10)
            name = gettext("Guest %(number)d") % {"number": number}
            if not Member.objects.named(name).exists():
                return cls(request, {"name": name})
            most *= 10

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        unconfirmed.make_way(self.request, name, "")
        if holder := Member.objects.named(name).first():
            raise fields.taken_by(holder)
        return name

    def save(self, **given: Any) -> Member | None:
        """The new guest, or None if the form has errors."""
        if not self.is_valid():
            return None
        zone = self.request.POST.get("time_zone", "")
        known: dict[str, Any] = (
            {"time_zone": zone, "time_zone_known": True} if zone in known_zones() else {}
        )
        known |= {"invited_by": inviter_of(self.request)} | given
        try:
            with transaction.atomic():
                return Member.objects.create_user(
                    self.cleaned_data["name"],
                    is_guest=True,
                    network=network_of(self.request.META.get("REMOTE_ADDR", "")),
                    browser_language=self.request.LANGUAGE_CODE,
                    **known,
                )
        except IntegrityError:
            self.add_error("name", fields.NAME_TAKEN)
            return None


def refuse_guest(request: HttpRequest, onward: str) -> HttpResponse | None:
    """The response that refuses a new guest, or None. Counts towards a rate limit."""
    if not may_be_guest(request):
        return to_sign_up(onward)
    action = "tournament_guest" if comes_to_tournament(request) else "signup"
    refusal: HttpResponse | None = ratelimit.consume_or_429(request, action=action)
    return refusal


def may_bring_guest(request: HttpRequest) -> bool:
    """Whether a new guest can be added to this device. A member who is on it vouches for them."""
    if len(people.others_of(request)) + 1 >= people.MOST_PEOPLE:
        return False
    return may_be_guest(request) or (club_settings().guests and _sponsor(request) is not None)


def guest_beside(request: HttpRequest, form: GuestForm) -> Member | HttpResponse | None:
    """Makes a guest who will share the device. None means that the form has errors."""
    if not may_bring_guest(request):
        raise PermissionDenied
    refusal: HttpResponse | None = ratelimit.consume_or_429(request, action="signup")
    if refusal:
        return refusal
    # Where the others chose a language, the newcomer most likely speaks it too.
    language = getattr(request.user, "language", "")
    return form.save(invited_by=_sponsor(request) or inviter_of(request), language=language)


def _sponsor(request: HttpRequest) -> Member | None:
    members = [each.member for each in people.people_of(request) if not each.member.is_guest]
    return min(members, key=lambda member: member != request.user, default=None)


def sign_in_guest(request: HttpRequest, member: Member) -> None:
    keys.hold_for_guest(member, keys.browser_of(request))
    get_adapter(request).login(request, member)


def to_sign_up(onward: str) -> HttpResponse:
    # That page also says so when the club is by invitation.
    return redirect(with_next(reverse("account_signup"), onward))
