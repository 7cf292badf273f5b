"""The history page's filters, read from its query string."""

from datetime import date
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from accounts.models import Member
from games.catalog import all_games
from games.history.finished import Filters
from games.lists.members import with_profile
from games.models import Pace

ANY = ("", pgettext_lazy("history filter", "All"))
RESULTS = {"won": True, "lost": False}


class MemberField(forms.CharField):
    def clean(self, value: object) -> Member | None:
        name = super().clean(value)
        if not name:
            return None
        member = with_profile(name)
        if member is None:
            raise forms.ValidationError(gettext("No member has that name."))
        return member


def _name_field(label: Any) -> MemberField:
    widget = forms.TextInput({"autocapitalize": "none", "spellcheck": "false"})
    return MemberField(label=label, required=False, widget=widget)


def _day_field(label: Any) -> forms.DateField:
    # The earliest and latest dates overflow when a time zone is applied.
    limits = [MinValueValidator(date(1900, 1, 1)), MaxValueValidator(date(9998, 12, 31))]
    widget = forms.DateInput({"type": "date"})
    return forms.DateField(label=label, required=False, validators=limits, widget=widget)


class HistoryForm(forms.Form):
    member = _name_field(gettext_lazy("Member"))
    opponent = _name_field(gettext_lazy("Opponent"))
    game = forms.ChoiceField(
        label=gettext_lazy("Game"),
        required=False,
        choices=lambda: [ANY, *((game.key, game.name) for game in all_games())],
    )
    pace = forms.ChoiceField(
        label=gettext_lazy("Pace"), required=False, choices=[ANY, *Pace.choices]
    )
    result = forms.ChoiceField(
        label=gettext_lazy("Result"),
        required=False,
        choices=[ANY, ("won", gettext_lazy("Won")), ("lost", gettext_lazy("Lost"))],
    )
    since = _day_field(pgettext_lazy("first day", "From"))
    until = _day_field(pgettext_lazy("last day", "To"))

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("since") and given.get("until") and given["until"] < given["since"]:
            self.add_error("until", gettext("The last day is before the first."))
        if "member" not in given or "opponent" not in given:
            return
        if given.get("result") and not given["member"]:
            self.add_error("member", gettext("Name the member whose results you want."))
        elif given["member"] and given["member"] == given["opponent"]:
            self.add_error("opponent", gettext("The opponent must be another member."))

    def filters(self) -> Filters:
        given = dict(self.cleaned_data)
        won = RESULTS.get(given.pop("result"))
        if not given["member"]:
            given["member"], given["opponent"] = given["opponent"], None
        return Filters(won=won, **given)
