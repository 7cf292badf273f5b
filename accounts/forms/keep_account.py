"""The form by which a guest becomes an ordinary member."""

from typing import Any

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from accounts.adapter import ADDRESS_TAKEN
from accounts.forms import fields
from accounts.models import Member


class GuestNameForm(forms.Form):
    """Lets a guest change their name, as one who came by "Play now" never chose it."""

    name = fields.NameField()

    def __init__(self, member: Member, data: Any = None) -> None:
        super().__init__(data, initial={"name": member.name})
        self.member = member
        self.fields["name"].required = False
        self.fields["name"].widget.attrs["autocomplete"] = "username"

    def clean_name(self) -> str:
        return fields.refuse_taken_name(self.cleaned_data["name"] or self.member.name, self.member)


class KeepAccountForm(GuestNameForm):
    password1 = fields.new_password_field(_("Password"))
    email = fields.optional_address_field()

    def __init__(self, member: Member, data: Any = None) -> None:
        super().__init__(member, data)
        # No password is needed if a sign-in code can be mailed to the address.
        by_mail = settings.SENDS_MAIL and data is not None and data.get("email", "").strip()
        self.fields["password1"].required = not by_mail

    def clean_email(self) -> Any:
        address = self.cleaned_data["email"]
        # With mail, only the address's owner learns that it has an account.
        if not settings.SENDS_MAIL and Member.objects.with_address(address).exists():
            raise ValidationError(ADDRESS_TAKEN, "taken")
        return address
