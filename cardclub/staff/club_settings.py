"""The page on which staff choose the club's settings."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.club import KEYS, change_settings, club_settings
from accounts.forms.fields import LineField
from accounts.models import Member
from accounts.time_zones import known_zones, zone_choices
from accounts.views.access import for_staff, posted

LONGEST_NAME = 40
LONGEST_WELCOME = 500
WAYS_TO_JOIN = [
    ("open", _("Anybody who finds the club")),
    ("invitation", _("Only people who are invited")),
]


class ClubForm(forms.Form):
    """The club's settings. One that an environment variable sets is shown, but disabled."""

    # The prefix stops a script from mistaking the club's time zone for the member's own.
    prefix = "club"

    name = LineField(label=_("The club’s name"), max_length=LONGEST_NAME)
    welcome = forms.CharField(
        label=_("Welcome text"),
        help_text=_("Visitors read it on the front page."),
        required=False,
        widget=forms.Textarea({"rows": 3, "maxlength": LONGEST_WELCOME}),
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        help_text=_("It decides when the club’s night is. Each member has their own too."),
    )
    signup = forms.ChoiceField(label=_("Who may join"), choices=WAYS_TO_JOIN)
    guests = forms.BooleanField(
        label=_("Guests"),
        help_text=_("Whoever may join can play friendly matches with only a name."),
        required=False,
    )
    closed = forms.BooleanField(
        label=_("Closed club"),
        help_text=_("Visitors see only the front page, the rules and what they hold a link to."),
        required=False,
    )

    def __init__(self, data: Any, only: frozenset[str] = KEYS) -> None:
        current = club_settings()
        super().__init__(data, initial=asdict(current))
        zones = self.fields["time_zone"]
        assert isinstance(zones, forms.ChoiceField)
        sent = self.data.get(self.add_prefix("time_zone"), "")
        free = "time_zone" not in settings.CLUB_FIXED
        zones.choices = zone_choices(sent if free and sent in known_zones() else current.time_zone)
        self.fields = {key: field for key, field in self.fields.items() if key in only}
        for key in self.fields.keys() & settings.CLUB_FIXED.keys():
            fixed = gettext("The server sets this with %(variable)s. Change or remove it there.")
            self.fields[key].disabled = True
            self.fields[key].validators = []
            self.fields[key].help_text = fixed % {"variable": settings.CLUB_VARIABLES[key]}

    def clean_welcome(self) -> str:
        # A browser counts a line break as one character, and sends it as two.
        text = "\n".join(self.cleaned_data["welcome"].splitlines())
        if len(text) > LONGEST_WELCOME and not self.fields["welcome"].disabled:
            too_long = gettext("Use at most %(most)d characters.")
            raise forms.ValidationError(too_long % {"most": LONGEST_WELCOME})
        return text

    def save(self) -> None:
        free = self.fields.keys() - settings.CLUB_FIXED.keys()
        change_settings(**{key: self.cleaned_data[key] for key in free})


@for_staff
def edit(request: HttpRequest, staff: Member) -> HttpResponse:
    form = ClubForm(posted(request))
    if form.is_valid():
        form.save()
        messages.success(request, gettext("The club’s settings are saved."))
        return redirect("admin:settings")
    return render(request, "staff/settings.html", {"form": form})
