"""Whom to challenge to a duel, at what, and for how long."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.catalog import CATALOG
from games.deals.duels import USUAL_DAYS
from games.wording.durations import DAY, duration

DAYS = (1, USUAL_DAYS, 7)


class DuelForm(forms.Form):
    game = forms.ChoiceField(label=_("Game"), widget=forms.RadioSelect)
    others = forms.CharField(
        label=_("Names"),
        help_text=_("Members' names, with commas between them."),
        required=False,
        max_length=1000,
        widget=forms.TextInput(
            {"autocomplete": "off", "autocorrect": "off", "spellcheck": "false"}
        ),
    )
    days = forms.TypedChoiceField(
        label=_("Time to play"), coerce=int, initial=USUAL_DAYS, widget=forms.RadioSelect
    )

    def __init__(self, *args: Any, new_cards: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        fields: dict[str, Any] = self.fields
        fields["game"].choices = [(key, entry.rules.name) for key, entry in CATALOG.items()]
        fields["days"].choices = [(days, duration(days * DAY)) for days in DAYS]
        if not new_cards:
            del self.fields["game"]

    def typed_names(self) -> list[str]:
        names = self.cleaned_data["others"].replace(";", ",").split(",")
        return [name.strip() for name in names if name.strip()]
