"""The form with a table's terms, for one game."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from json import dumps, loads
from typing import Any, Self

from django import forms
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.catalog import CATALOG
from games.catalog.entry import OptionWords
from games.engine.setup import Setup, turn_limits
from games.models import Pace, Visibility
from games.refusals import Refusal
from games.rules.contract import Game
from games.rules.options import Option, Options
from games.serving.tiles import Tiles
from games.wording.durations import DAY, HOUR, duration

TURN_TIMES = (
    *(5, 10, 15, 20, 30, 45, 60, 90, 120, 180, 300),
    *(hours * HOUR for hours in (1, 2, 4, 8, 12)),
    *(days * DAY for days in (1, 2, 3, 5, 7, 14)),
)
NO_CLOCK = 0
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
    seats = forms.TypedChoiceField(
        label=_("The match starts"), coerce=int, required=False, empty_value=None, initial=""
    )
    pace = forms.ChoiceField(
        label=_("Pace"), choices=Pace.choices, initial=Pace.LIVE, widget=Tiles(PACE_HELP)
    )
    remind_only = forms.BooleanField(
        label=_("Remind only, never time out"),
        help_text=_(
            "After 14 silent days the others may call the stand-in for a player, "
            "or at a rated table remove them."
        ),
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
        label=_("Who may come"),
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
        seats.choices = [("", gettext("When the host says")), *map(_starting_at, game.seats)]
        self.fields["live_seconds"] = self._turn_field(Pace.LIVE)
        if game.has_turns:
            self.fields["correspondence_seconds"] = self._turn_field(Pace.CORRESPONDENCE)
        else:
            why = Refusal("live_only", game=game.name).detail
            self.fields["pace"].widget.ruled_out = {Pace.CORRESPONDENCE: why}
        starting = self.words.starting_options()
        for option in game.house_rules:
            shown = replace(option, default=starting[option.name])
            self.fields[option.name] = option_field(shown, self.words.options[option.name])

    @classmethod
    def starting_from(cls, game: Game[Any], choices: Mapping[str, object]) -> Self:
        """A form with these initial choices, ignoring any that this game does not offer."""
        form = cls(game)
        for name in form.fields.keys() & choices.keys():
            field, choice = form.fields[name], choices[name]
            with suppress(forms.ValidationError):
                cleaned = field.clean(choice)
                if choice not in getattr(field.widget, "ruled_out", ()):
                    form.initial[name] = choice if isinstance(field, forms.ChoiceField) else cleaned
        return form

    @classmethod
    def showing(cls, setup: Setup) -> Self:
        no_clock = setup.remind_only and setup.pace == Pace.LIVE
        form = cls(CATALOG[setup.game].rules)
        form.initial = {
            "seats": "" if setup.host_starts else setup.seats,
            "pace": setup.pace,
            f"{setup.pace}_seconds": NO_CLOCK if no_clock else setup.turn_seconds,
            "remind_only": setup.remind_only and not no_clock,
            "practice_clock": setup.practice_clock,
            "visibility": setup.visibility,
            "rated": setup.rated,
        }
        for name, value in setup.options.items():
            is_listed = isinstance(form.fields[name], forms.ChoiceField)
            form.initial[name] = dumps(value) if is_listed else value
        form.offer_time(setup)
        return form

    def offer_time(self, setup: Setup) -> None:
        """Lists the table's own time for a turn, as a program may have chosen any."""
        if setup.turn_seconds:
            self.fields[f"{setup.pace}_seconds"] = self._turn_field(setup.pace, setup.turn_seconds)

    def _turn_field(self, pace: str, *also: int) -> forms.Field:
        limits = turn_limits(self.game.key, pace)
        times = {*limits, *(each for each in TURN_TIMES if limits.shortest < each < limits.longest)}
        choices = [(seconds, duration(seconds)) for seconds in sorted({*times, *also})]
        if pace == Pace.LIVE:
            choices.append((NO_CLOCK, gettext("No clock")))
        return forms.TypedChoiceField(
            label=gettext("Time for a turn")
            if self.game.has_turns
            else gettext("Time to play a card that fits"),
            choices=choices,
            coerce=int,
            initial=limits.default,
            widget=forms.Select({"data-usual": limits.default}),
        )

    def clean_pace(self) -> str:
        pace: str = self.cleaned_data["pace"]
        if why := self.fields["pace"].widget.ruled_out.get(pace):
            raise forms.ValidationError(why)
        return pace

    def clean(self) -> None:
        chosen = self.cleaned_data
        no_clock = chosen.get("pace") == Pace.LIVE and chosen.get("live_seconds") == NO_CLOCK
        if no_clock and chosen.get("rated") and chosen.get("visibility") != Visibility.PRIVATE:
            self.add_error("live_seconds", gettext("A rated table needs a clock."))

    def option_fields(self) -> list[forms.BoundField]:
        return [self[option.name] for option in self.game.house_rules]

    def unfolded_options(self) -> list[forms.BoundField]:
        return [field for field in self.option_fields() if not self.words.options[field.name].fold]

    def folded_options(self) -> list[tuple[str, forms.BoundField, bool]]:
        """Each fold's title and field, and whether the field holds anything but the usual."""
        return [
            (str(title), field, str(field.value()) != str(field.field.initial))
            for field in self.option_fields()
            if (title := self.words.options[field.name].fold)
        ]

    def first_error(self) -> str:
        name, errors = next(iter(self.errors.items()))
        return gettext("%(label)s: %(value)s") % {"label": self[name].label, "value": errors[0]}

    def could_be_shorter(self, setup: Setup) -> bool:
        differs = any(setup.options[name] != value for name, value in self.words.shorter.items())
        rule = self.words.to_the_end
        has_set_length = rule is not None and setup.options[rule.option] is not None
        return differs and not has_set_length and setup.pace == Pace.CORRESPONDENCE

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
        seconds = chosen[f"{chosen['pace']}_seconds"]
        return Setup(
            game=self.game.key,
            seats=chosen["seats"] or self.game.seats[-1],
            host_starts=not chosen["seats"],
            options={option.name: chosen[option.name] for option in self.game.house_rules},
            pace=chosen["pace"],
            turn_seconds=seconds or None,
            visibility=chosen["visibility"],
            rated=chosen["rated"],
            remind_only=seconds == NO_CLOCK
            if chosen["pace"] == Pace.LIVE
            else chosen["remind_only"],
            practice_clock=chosen["practice_clock"],
        )


def _starting_at(count: int) -> tuple[int, str]:
    words = ngettext("By itself, at %(count)d player", "By itself, at %(count)d players", count)
    return count, words % {"count": count}


def as_choices(options: Options) -> str:
    """The options as JSON for a button's `data-choose`, which sets the form's fields to them."""
    return dumps({name: dumps(value) for name, value in options.items()})


def option_field(option: Option, words: OptionWords) -> forms.Field:
    common: dict[str, Any] = {"label": words.label, "help_text": words.explanation}
    if isinstance(option.default, bool):
        return forms.BooleanField(required=False, initial=option.default, **common)
    if len(option.values) > LONGEST_LIST and None not in option.values:
        numbers = [value for value in option.values if isinstance(value, int)]
        return forms.IntegerField(
            min_value=min(numbers), max_value=max(numbers), initial=option.default, **common
        )
    attributes = {"class": "phrases"} if isinstance(option.default, str) else {}
    if words.replaces:
        attributes["data-replaces"] = " ".join(words.replaces)
    return forms.TypedChoiceField(
        choices=[(dumps(value), words.value_name(value)) for value in option.values],
        coerce=loads,
        required=None not in option.values,
        empty_value=None,
        initial=dumps(option.default),
        widget=forms.Select(attributes),
        **common,
    )
