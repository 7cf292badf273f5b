"""The forms of the settings pages."""

from datetime import time
from typing import Any

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from accounts.adapter import ADDRESS_TAKEN
from accounts.forms import fields
from accounts.membership import rename
from accounts.models import Member
from accounts.notices.outbox import reconsider
from accounts.quiet_hours import LONGEST_QUIET, quiet_length
from accounts.reports import LONGEST_REASON
from accounts.time_zones import zone_choices


class ClockField(forms.TimeField):
    def __init__(self, label: Any) -> None:
        super().__init__(
            label=label,
            input_formats=["%H:%M", "%H:%M:%S", "%H.%M", "%H"],
            widget=forms.TimeInput({"type": "time"}, format="%H:%M"),
        )

    def to_python(self, value: Any) -> time | None:
        clock = super().to_python(value)
        return clock.replace(second=0) if clock else None


class PreferencesForm(forms.Form):
    """Not a ModelForm, which would put a refused name in the page's header."""

    name = fields.NameField()
    language = forms.ChoiceField(
        label=_("Language"),
        required=False,
        choices=[("", _("Same as the browser")), *settings.LANGUAGES],
    )
    quiet_from = ClockField(_("Quiet from"))
    quiet_until = ClockField(_("Quiet until"))
    confirm_moves = forms.BooleanField(
        label=_("Confirm moves in correspondence matches"), required=False
    )
    four_colours = forms.BooleanField(
        label=_("Four-colour cards"),
        help_text=_("Clubs are green and diamonds are blue."),
        required=False,
    )
    sounds = forms.BooleanField(label=_("Sounds"), required=False)

    def __init__(self, member: Member, data: Any = None) -> None:
        super().__init__(data)
        self.member = member
        self.fields["time_zone"] = forms.ChoiceField(
            label=_("Time zone"), choices=zone_choices(member.time_zone)
        )
        self.initial = {name: getattr(member, name) for name in self.fields}

    def clean_name(self) -> str:
        return fields.refuse_taken_name(self.cleaned_data["name"], self.member)

    def clean_quiet_until(self) -> Any:
        start, end = self.cleaned_data.get("quiet_from"), self.cleaned_data["quiet_until"]
        if start is not None and quiet_length(start, end) > LONGEST_QUIET:
            raise ValidationError(_("Quiet hours can last at most 12 hours."), "too_long")
        return end

    def save(self) -> None:
        rename(self.member, self.cleaned_data["name"])
        Member.objects.filter(pk=self.member.pk).update(**self.cleaned_data, time_zone_known=True)
        reconsider(self.member.pk)


class AwayForm(forms.Form):
    def __init__(self, most_days: int, data: Any = None) -> None:
        super().__init__(data, initial={"days": min(7, most_days)})
        self.fields["days"] = forms.IntegerField(
            label=_("Days away"), min_value=1, max_value=most_days
        )


class AddressForm(fields.PasswordGuardedForm):
    email = fields.AddressField(_("New address"))

    def clean_email(self) -> Any:
        address = self.cleaned_data["email"]
        if address == self.member.email:
            raise ValidationError(_("That is your address already."), "same")
        # With mail, only the address's owner learns that it has an account.
        if not settings.SENDS_MAIL and Member.objects.with_address(address).exists():
            raise ValidationError(ADDRESS_TAKEN, "taken")
        return address


class PasswordForm(fields.PasswordGuardedForm):
    new_password = fields.new_password_field(_("New password"))


class TokenForm(forms.Form):
    label = forms.CharField(label=_("What is it for?"), max_length=60)


class LongTextField(forms.CharField):
    def to_python(self, value: Any) -> str:
        # A browser counts a line break as one character, and sends two.
        return (super().to_python(value) or "").replace("\r\n", "\n")


class ReportForm(forms.Form):
    reason = LongTextField(
        label=_("What happened?"),
        help_text=_("Only the club’s staff read this."),
        max_length=LONGEST_REASON,
        widget=forms.Textarea({"rows": 5}),
    )
