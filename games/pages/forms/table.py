"""The form that sets up a table for one game."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from json import dumps, loads
from typing import Any, Self

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.catalog import CATALOG
from games.catalog.entry import OptionWords
from games.engine.setup import Setup, turn_limits
from games.models import Pace, Visibility
from games.pages.forms.tiles import Tiles
from games.refusals import Refusal
from games.rules.contract import Game
from games.rules.options import Option, Options
from games.wording.durations import DAY, HOUR, duration

TURN_TIMES = (
    *(5, 10, 15, 20, 30, 45, 60, 90, 120, 180, 300),
    *(hours * HOUR for hours in (1, 2, 4, 8, 12)),
    *(days * DAY for days in (1, 2, 3, 5, 7, 14)),
)
# More values than this are typed, not picked from a list.
LONGEST_LIST = 20

PACE_HELP = {
    Pace.LIVE: _("Everybody is at the table at the same time."),
    Pace.CORRESPONDENCE: _("Move when it suits you, over hours or days."),
}
VISIBILITY_HELP = {
    Visibility.PUBLIC: _("Listed in the lobby. Anyone can watch."),
    Visibility.MEMBERS: _("Listed for members, and only they can watch."),
    Visibility.PRIVATE: _("Joined by link or invitation, then seen by its players alone."),
}


class TableForm(forms.Form):
    seats = forms.TypedChoiceField(label=_("Seats"), coerce=int)
    pace = forms.ChoiceField(
        label=_("Pace"), choices=Pace.choices, initial=Pace.LIVE, widget=Tiles(PACE_HELP)
    )
    remind_only = forms.BooleanField(
        label=_("Remind only, never time out"),
        help_text=_("For friends. After 14 silent days the others may remove a player."),
        required=False,
    )
    practice_clock = forms.BooleanField(
        label=_("Keep the clock against bots"),
        help_text=_(
            "Otherwise you have no clock when the others are all bots. "
            "A live match that you leave alone for a week is then closed."
        ),
        required=False,
    )
    visibility = forms.ChoiceField(
        label=_("Who can see it"),
        choices=Visibility.choices,
        initial=Visibility.PUBLIC,
        widget=Tiles(VISIBILITY_HELP),
    )
    rated = forms.BooleanField(
        label=_("Rated"),
        help_text=_("Not with bots, or at a private table."),
        required=False,
    )

    def __init__(self, game: Game[Any], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.game = game
        self.words = CATALOG[game.key]
        seats = self.fields["seats"]
        assert isinstance(seats, forms.ChoiceField)
        seats.choices = [(count, str(count)) for count in game.seats]
        seats.initial = self.words.usual_seats
        self.fields["live_seconds"] = self._turn_field(Pace.LIVE)
        if game.has_turns:
            self.fields["correspondence_seconds"] = self._turn_field(Pace.CORRESPONDENCE)
        else:
            why = Refusal("live_only", game=game.name).detail
            self.fields["pace"].widget.ruled_out = {Pace.CORRESPONDENCE: why}
        starting = self.words.starting_options()
        for option in game.options:
            shown = replace(option, default=starting[option.name])
            self.fields[option.name] = _option_field(shown, self.words.options[option.name])

    @classmethod
    def starting_from(cls, game: Game[Any], choices: Mapping[str, object]) -> Self:
        """A choice that this game does not offer, such as another game's, is passed over."""
        form = cls(game)
        for name in form.fields.keys() & choices.keys():
            field, choice = form.fields[name], choices[name]
            with suppress(forms.ValidationError):
                cleaned = field.clean(choice)
                if choice not in getattr(field.widget, "ruled_out", ()):
                    form.initial[name] = choice if isinstance(field, forms.ChoiceField) else cleaned
        return form

    def _turn_field(self, pace: str) -> forms.Field:
        limits = turn_limits(self.game.key, pace)
        times = {*limits, *(each for each in TURN_TIMES if limits.shortest < each < limits.longest)}
        return forms.TypedChoiceField(
            label=gettext("Time for a turn")
            if self.game.has_turns
            else gettext("Time to play a card that fits"),
            choices=[(seconds, duration(seconds)) for seconds in sorted(times)],
            coerce=int,
            initial=limits.default,
        )

    def clean_pace(self) -> str:
        pace: str = self.cleaned_data["pace"]
        if why := self.fields["pace"].widget.ruled_out.get(pace):
            raise forms.ValidationError(why)
        return pace

    def option_fields(self) -> list[forms.BoundField]:
        return [self[option.name] for option in self.game.options]

    def setup_so_far(self) -> Setup | None:
        """What the form shows, if that is valid."""
        shown = TableForm(self.game, {field.name: field.value() for field in self})
        return shown.setup() if shown.is_valid() else None

    def could_be_shorter(self, setup: Setup) -> bool:
        differs = any(setup.options[name] != value for name, value in self.words.shorter.items())
        return differs and setup.pace == Pace.CORRESPONDENCE

    def shorter_choices(self) -> str:
        return as_choices(self.words.shorter)

    def choices(self) -> dict[str, Any]:
        """What was sent, as `starting_from` takes it."""
        return {field.name: field.value() for field in self if field.value() is not None}

    def hide_what_a_guest_cannot_choose(self) -> None:
        visibility = self.fields["visibility"]
        assert isinstance(visibility, forms.ChoiceField)
        visibility.choices = [each for each in Visibility.choices if each[0] != Visibility.MEMBERS]

    def setup(self) -> Setup:
        """The table's settings. The form must be valid."""
        chosen = self.cleaned_data
        return Setup(
            game=self.game.key,
            seats=chosen["seats"],
            options={option.name: chosen[option.name] for option in self.game.options},
            pace=chosen["pace"],
            turn_seconds=chosen[f"{chosen['pace']}_seconds"],
            visibility=chosen["visibility"],
            rated=chosen["rated"],
            remind_only=chosen["remind_only"] and chosen["pace"] == Pace.CORRESPONDENCE,
            practice_clock=chosen["practice_clock"],
        )


def as_choices(options: Options) -> str:
    """For a button with `data-choose`, which sets the form's fields to these options."""
    return dumps({name: dumps(value) for name, value in options.items()})


def _option_field(option: Option, words: OptionWords) -> forms.Field:
    common: dict[str, Any] = {"label": words.label, "help_text": words.explanation}
    if isinstance(option.default, bool):
        return forms.BooleanField(required=False, initial=option.default, **common)
    if len(option.values) > LONGEST_LIST:
        numbers = [value for value in option.values if isinstance(value, int)]
        return forms.IntegerField(
            min_value=min(numbers), max_value=max(numbers), initial=option.default, **common
        )
    attributes = {"class": "phrases"} if isinstance(option.default, str) else {}
    if words.replaces:
        attributes["data-replaces"] = words.replaces
    return forms.TypedChoiceField(
        choices=[(dumps(value), words.value_name(value)) for value in option.values],
        coerce=loads,
        initial=dumps(option.default),
        widget=forms.Select(attributes),
        **common,
    )
