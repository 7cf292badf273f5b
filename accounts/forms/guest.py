"""Becoming a guest: a member with only a name."""

import secrets
from typing import Any, Self

from django import forms
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.translation import gettext

from accounts import unconfirmed
from accounts.forms import fields
from accounts.invitations import inviter_of
from accounts.models import Member
from accounts.time_zones import known_zones


class GuestForm(forms.Form):
    name = fields.NameField()

    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request = request

    @classmethod
    def with_any_name(cls, request: HttpRequest) -> Self:
        """Filled in for somebody who was asked nothing."""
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
        if Member.objects.named(name).exists():
            raise forms.ValidationError(fields.NAME_TAKEN, "taken")
        return name

    def save(self) -> Member | None:
        """The new guest, or None if the form has errors."""
        if not self.is_valid():
            return None
        zone = self.request.POST.get("time_zone", "")
        known: dict[str, Any] = (
            {"time_zone": zone, "time_zone_known": True} if zone in known_zones() else {}
        )
        try:
            with transaction.atomic():
                return Member.objects.create_user(
                    self.cleaned_data["name"],
                    is_guest=True,
                    invited_by=inviter_of(self.request),
                    browser_language=self.request.LANGUAGE_CODE,
                    **known,
                )
        except IntegrityError:
            self.add_error("name", fields.NAME_TAKEN)
            return None
