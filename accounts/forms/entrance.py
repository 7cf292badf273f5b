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
from accounts.club import club_settings
from accounts.forms import fields
from accounts.invitations import inviter_of
from accounts.models import Member
from accounts.names import fold_name
from accounts.sign_in import link_requests, ways_in
from accounts.sign_in.guesses import counter_for
from accounts.time_zones import known_zones


class SignupForm(allauth.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"] = fields.NameField()
        self.fields["username"].widget.attrs["autocomplete"] = "username"
        self.fields["email"] = fields.optional_address_field()
        # A club that confirms addresses and takes no guests wants to know who its members are.
        if settings.SENDS_MAIL and not club_settings().guests:
            self.fields["email"] = fields.AddressField(help_text=self.fields["email"].help_text)
        self.earlier: Member | None = None
        self.fields["password1"] = fields.new_password_field(_("Password"))

    # The name and the address are validated together, in clean().
    def clean_username(self) -> Any:
        return self.cleaned_data["username"]

    def clean_email(self) -> Any:
        return self.cleaned_data["email"]

    def clean(self) -> Any:
        name, address = (self.cleaned_data.get(key, "") for key in ("username", "email"))
        if not self.errors:
            request, password = get_adapter().request, self.cleaned_data["password1"]
            unconfirmed.make_way(request, name, address)
            self.earlier = unconfirmed.earlier_attempt(request, address, password)
        others = Member.objects.exclude(pk=self.earlier.pk if self.earlier else 0)
        if name and (holder := (Member.objects.named(name) & others).first()):
            self.add_error("username", fields.taken_by(holder))
        # With mail, only the address's owner learns that it has an account.
        self.account_already_exists = (Member.objects.with_address(address) & others).exists()
        if self.account_already_exists and not settings.SENDS_MAIL:
            self.add_error("email", get_adapter().validation_error("email_taken"))
        return self.cleaned_data

    @transaction.atomic
    def save(self, request: HttpRequest) -> Any:
        if self.earlier:
            # The row is reused, so that the first confirmation link still works.
            self.earlier.name = self.cleaned_data["username"]
            self.earlier.set_password(self.cleaned_data["password1"])
            self.signup(request, self.earlier)
            return self.earlier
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
        self.fields["login"] = fields.LoginField()
        self.fields["password"] = fields.password_field(_("Password"))

    def user_credentials(self) -> dict[str, str]:
        """Looks the member up here, as allauth does not normalise names and addresses as we do."""
        login, password = self.cleaned_data["login"], self.cleaned_data["password"]
        found = list(Member.objects.known_as(login))
        if len(found) > 1:
            found = [each for each in found if each.check_password(password)] or found
        member = found[0] if found else None
        return {
            "username": member.name if member else "",
            "password": password,
            "counter": counter_for(self.request, login, member),
        }


class WhoForm(forms.Form):
    """Asks for the name or address of a member who cannot sign in. allauth names the field."""

    email = fields.LoginField()

    def members(self) -> list[Member]:
        known = Member.objects.known_as(self.cleaned_data["email"])
        return list(known.filter(is_active=True))

    def limit_key(self) -> str:
        """The rate-limit key. Name and address count apart, so a stranger cannot use up both."""
        return fold_name(self.cleaned_data["email"])


class ResetPasswordForm(WhoForm):
    def clean_email(self) -> str:
        # allauth's view limits the requests by this value.
        return self.limit_key()

    def save(self, request: HttpRequest) -> None:
        for member in self.members():
            if link_requests.can_be_mailed(member):
                get_adapter().send_password_reset_mail(member, member.email, {})
            else:
                link_requests.ask_staff(member)


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Code"),
        max_length=1000,
        widget=forms.TextInput(
            {"autocomplete": "one-time-code", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )


class ChoosePasswordForm(forms.Form):
    password1 = fields.new_password_field(_("New password"))

    def __init__(self, *args: Any, user: Member, temp_key: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.member = user

    def save(self) -> None:
        request = get_adapter().request
        if settings.SENDS_MAIL:
            unconfirmed.mail_arrived(request, self.member)
        member, password = self.member, self.cleaned_data["password1"]
        # A new account's token was issued by the operator, as nobody has signed in yet.
        is_new = member.last_login is None and not member.has_usable_password()
        kept = [way.key for way in ways_in.lasting_ways_in(member)] if is_new else []
        self.ended = ways_in.replace_password(request, member, password, kept)
        member.sign_in_alerts.all().delete()
