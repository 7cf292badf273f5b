"""allauth's forms for visitors, with the club's fields."""

from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django import forms
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import unconfirmed
from accounts.forms import fields
from accounts.invitations import inviter_of
from accounts.models import Member
from accounts.time_zones import known_zones


class SignupForm(allauth.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"] = fields.NameField()
        self.fields["email"] = fields.AddressField(
            help_text=_("You sign in with it. Only staff see it.")
        )
        self.fields["password1"] = fields.new_password_field(_("Password"))

    # The name and the address are judged together, in clean().
    def clean_username(self) -> Any:
        return self.cleaned_data["username"]

    def clean_email(self) -> Any:
        return self.cleaned_data["email"]

    def clean(self) -> Any:
        name, address = (self.cleaned_data.get(key, "") for key in ("username", "email"))
        if not self.errors:
            unconfirmed.make_way(get_adapter().request, name, address)
        if name and Member.objects.named(name).exists():
            self.add_error("username", fields.NAME_TAKEN)
        # With mail, only the address's owner learns that it has an account.
        self.account_already_exists = Member.objects.with_address(address).exists()
        if self.account_already_exists and not settings.SENDS_MAIL:
            self.add_error("email", get_adapter().validation_error("email_taken"))
        return self.cleaned_data

    @transaction.atomic
    def save(self, request: HttpRequest) -> Any:
        # Another member's unconfirmed change to this address does not reserve it.
        EmailAddress.objects.filter(
            email=self.cleaned_data["email"], verified=False, primary=False
        ).delete()
        return super().save(request)

    def signup(self, request: HttpRequest, user: Member) -> None:
        zone = request.POST.get("time_zone", "")
        if zone in known_zones():
            user.time_zone, user.time_zone_known = zone, True
        user.browser_language = request.LANGUAGE_CODE
        if request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME) == request.LANGUAGE_CODE:
            user.language = request.LANGUAGE_CODE
        user.invited_by = inviter_of(request)
        user.save()
        unconfirmed.remember_signup(request, user)


class LoginForm(allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = fields.AddressField()
        self.fields["password"] = fields.password_field(_("Password"))


class ResetPasswordForm(allauth.ResetPasswordForm):  # type: ignore[misc]
    email = fields.AddressField()

    def clean_email(self) -> Any:
        # allauth would also write to a new address that is unconfirmed, and perhaps mistyped.
        address = self.cleaned_data["email"]
        self.users = list(Member.objects.filter(email=address, is_active=True))
        return address


class ChoosePasswordForm(forms.Form):
    password1 = fields.new_password_field(_("New password"))

    def __init__(self, *args: Any, user: Member, temp_key: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.member = user

    def save(self) -> None:
        get_adapter().set_password(self.member, self.cleaned_data["password1"])
