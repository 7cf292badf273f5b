"""The forms of the settings pages."""

from datetime import time
from typing import Any

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.adapter import ADDRESS_TAKEN
from accounts.faces import FACES
from accounts.forms import fields
from accounts.membership import pick_face, rename
from accounts.models import Member
from accounts.notices.outbox import reconsider
from accounts.quiet_hours import LONGEST_QUIET, quiet_length
from accounts.reports import LONGEST_REASON
from accounts.sign_in.ways_in import lasting_ways_in
from accounts.time_zones import zone_choices

# tokens.css has a rule for each.
TEXT_SIZES = {100: _("Normal"), 125: _("Large"), 150: _("Larger"), 200: _("Largest")}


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
    """The main settings. A ModelForm would put a refused name in the page's header."""

    name = fields.NameField()
    face = forms.ChoiceField(label=_("Your face"), choices=FACES, required=False)
    text_size = forms.TypedChoiceField(
        label=_("Text size"), choices=TEXT_SIZES, coerce=int, required=False
    )
    sounds = forms.BooleanField(label=_("Sounds"), required=False)
    read_aloud = forms.BooleanField(
        label=_("Read aloud"),
        help_text=_("Says the claims, whose turn it is and the tips, but never a hidden card."),
        required=False,
    )
    confirm_challenges = forms.BooleanField(
        label=_("Ask before I challenge"),
        help_text=_("In Bluffstopp, in live matches too."),
        required=False,
    )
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

    def __init__(self, member: Member, data: Any = None) -> None:
        super().__init__(data)
        self.member = member
        self.fields["time_zone"] = forms.ChoiceField(
            label=_("Time zone"), choices=zone_choices(member.time_zone)
        )
        self.initial = {name: getattr(member, name) for name in self.fields}

    def clean_name(self) -> str:
        return fields.refuse_taken_name(self.cleaned_data["name"], self.member)

    def clean_text_size(self) -> int:
        return self.cleaned_data["text_size"] or self.member.text_size

    def clean_quiet_until(self) -> Any:
        start, end = self.cleaned_data.get("quiet_from"), self.cleaned_data["quiet_until"]
        if start is not None and quiet_length(start, end) > LONGEST_QUIET:
            raise ValidationError(_("Quiet hours can last at most 12 hours."), "too_long")
        return end

    def save(self) -> None:
        rename(self.member, self.cleaned_data["name"])
        columns = dict(self.cleaned_data)
        if face := columns.pop("face"):
            pick_face(self.member, face)
        Member.objects.filter(pk=self.member.pk).update(**columns, time_zone_known=True)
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

    def __init__(self, member: Member, data: QueryDict | None) -> None:
        super().__init__(member, data)
        self.ways_in = lasting_ways_in(member)
        # Only what the page showed can be kept. A way in that was added since is ended.
        self.kept = set(data.getlist("shown")) - set(data.getlist("end")) if data else set()


class TokenForm(forms.Form):
    label = fields.LineField(label=_("What is it for?"), max_length=60)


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
