"""The fields that several account forms share."""

from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from accounts.addresses import INVISIBLE, tidy_address, validate_address
from accounts.models import Member
from accounts.names import tidy_name, validate_name
from accounts.sign_in.proof import needs_password
from accounts.text import one_line

NAME_TAKEN = _("That name is taken. Pick another.")
NAME_OF_A_GUEST = _(
    "A guest has that name. If that is you, ask your table’s host or the club’s staff for a "
    "sign-in link. Otherwise pick another name."
)


class LineField(forms.CharField):
    """One line of text that others will read. A line with no visible character counts as empty."""

    def to_python(self, value: Any) -> str:
        return one_line(super().to_python(value) or "")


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


def taken_by(holder: Member) -> ValidationError:
    """The error for a taken name. If a guest has it, this may be that guest in another browser."""
    return ValidationError(NAME_OF_A_GUEST if holder.is_guest else NAME_TAKEN, "taken")


def refuse_taken_name(name: str, owner: Member) -> str:
    if Member.objects.named(name).exclude(pk=owner.pk).exists():
        raise ValidationError(NAME_TAKEN, "taken")
    return name


class AddressField(forms.CharField):
    default_validators = [validate_address]

    def __init__(self, label: Any = None, help_text: Any = "") -> None:
        widget = forms.EmailInput({"autocomplete": "email"})
        super().__init__(label=label or _("Email address"), help_text=help_text, widget=widget)

    def to_python(self, value: Any) -> str:
        return tidy_address(super().to_python(value) or "")


def optional_address_field() -> AddressField:
    field = AddressField(
        _("Email address (optional)"), _("For notices, and for getting back in. Only staff see it.")
    )
    field.required = False
    return field


class LoginField(forms.CharField):
    def __init__(self) -> None:
        hints = {"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"}
        super().__init__(
            label=_("Name or email address"), max_length=300, widget=forms.TextInput(hints)
        )

    def to_python(self, value: Any) -> str:
        text = (super().to_python(value) or "").translate(INVISIBLE)
        return tidy_address(text) if "@" in text else tidy_name(text)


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
    """Asks for the password, so that whoever finds a signed-in phone cannot submit the form.

    The field is left out for a member who has no password, or who may have forgotten it.
    """

    password = password_field(_("Current password"))

    def __init__(self, member: Member, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.member = member
        if not needs_password(get_adapter().request, member):
            del self.fields["password"]

    def clean_password(self) -> None:
        # Through allauth, so that wrong guesses are limited.
        password = self.cleaned_data["password"]
        adapter = get_adapter()
        found = adapter.authenticate(
            adapter.request,
            username=self.member.name,
            password=password,
            counter=f"member {self.member.pk}",
        )
        if found != self.member:
            raise ValidationError(_("That is not your password."), "wrong")
