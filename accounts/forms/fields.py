"""The fields that several account forms share."""

from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from accounts.addresses import tidy_address, validate_address
from accounts.models import Member
from accounts.names import tidy_name, validate_name

NAME_TAKEN = _("That name is taken. Pick another.")


class NameField(forms.CharField):
    default_validators = [validate_name]

    def __init__(self) -> None:
        super().__init__(
            label=_("Name"),
            help_text=_("Everybody sees it."),
            widget=forms.TextInput({"autocomplete": "nickname", "spellcheck": "false"}),
        )

    def to_python(self, value: Any) -> str:
        return tidy_name(super().to_python(value) or "")


def refuse_taken_name(name: str, owner: Member) -> str:
    if Member.objects.named(name).exclude(pk=owner.pk).exists():
        raise ValidationError(NAME_TAKEN, "taken")
    return name


class AddressField(forms.CharField):
    default_validators = [validate_address]

    def __init__(self, label: Any = None, help_text: Any = "") -> None:
        # "username" tells a password manager that this is what one signs in with.
        widget = forms.EmailInput({"autocomplete": "username"})
        super().__init__(label=label or _("Email address"), help_text=help_text, widget=widget)

    def to_python(self, value: Any) -> str:
        return tidy_address(super().to_python(value) or "")


def password_field(label: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "current-password"})
    return forms.CharField(label=label, strip=False, widget=widget)


def new_password_field(label: Any) -> forms.CharField:
    return forms.CharField(
        label=label,
        help_text=_("At least 8 characters."),
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


class PasswordGuardedForm(forms.Form):
    """Asks for the password, so that whoever finds a signed-in phone cannot submit the form."""

    password = password_field(_("Current password"))

    def __init__(self, member: Member, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.member = member

    def clean_password(self) -> None:
        # Through allauth, so that wrong guesses count against the limit on sign-ins.
        password = self.cleaned_data["password"]
        adapter = get_adapter()
        found = adapter.authenticate(adapter.request, email=self.member.email, password=password)
        if found != self.member:
            raise ValidationError(_("That is not your password."), "wrong")
