"""The form that sets up an evening or a league."""

from collections.abc import Iterable, Mapping
from datetime import datetime, time, timedelta
from json import dumps
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.catalog import CATALOG, all_games
from games.models import Tournament, Visibility
from games.pages.forms.table import _option_field
from games.pages.forms.tiles import Tiles
from games.refusals import Refusal
from games.rules import GAMES
from games.rules.contract import Game
from games.rules.options import Value
from games.tournaments.plan import (
    LONGEST_NAME,
    MOST_ROUNDS,
    USUAL_BREAK,
    USUAL_LEAGUE_GAP,
    Plan,
    checked_plan,
)
from games.wording.durations import DAY, HOUR, MINUTE, duration

MIXED = "mixed"
# Rounds after these take the same games again.
ROUNDS_WITH_A_CHOICE = 12
USUAL_HOUR = time(19)
BREAKS = (15, 30, MINUTE, 2 * MINUTE, 5 * MINUTE, 10 * MINUTE, 15 * MINUTE)
ROUND_LIMITS = tuple(minutes * MINUTE for minutes in (5, 10, 15, 20, 30, 45, 60))
LIVE_TURNS = (15, 20, 30, 45, 60, 90, 120)
LEAGUE_GAPS = tuple(days * DAY for days in (1, 2, 3, 4, 7, 14, 21, 28))
LEAGUE_TURNS = (4 * HOUR, 8 * HOUR, 12 * HOUR, DAY, 2 * DAY, 3 * DAY)

VISIBILITY_HELP = {
    Visibility.PUBLIC: _("Listed in the lobby. Anyone can watch."),
    Visibility.MEMBERS: _("Listed for members, and only they can watch."),
    Visibility.PRIVATE: _("Found by its link. Each table is seen by its players alone."),
}


def usual_plan(kind: str) -> Plan:
    evening = kind == Tournament.Kind.EVENING
    now = timezone.localtime()
    starts_at = datetime.combine(now.date(), USUAL_HOUR, now.tzinfo)
    days = (starts_at < now + timedelta(minutes=30)) if evening else 3
    return Plan(
        name="",
        kind=kind,
        games=[all_games()[0].key],
        options={
            key: {**entry.preferred, **({} if evening else entry.shorter)}
            for key, entry in CATALOG.items()
        },
        table_size=4,
        round_count=4,
        gap_seconds=USUAL_BREAK if evening else USUAL_LEAGUE_GAP,
        round_seconds=20 * MINUTE if evening else None,
        turn_seconds=None if evening else DAY,
        starts_at=starts_at + timedelta(days=days),
    )


class TournamentForm(forms.Form):
    name = forms.CharField(
        label=_("Name"), max_length=LONGEST_NAME, widget=forms.TextInput({"autocomplete": "off"})
    )
    starts_at = forms.DateTimeField(
        label=_("Starts"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )
    weekly = forms.BooleanField(label=_("Repeat every week"), required=False)
    round_count = forms.IntegerField(label=_("Rounds"), min_value=1, max_value=MOST_ROUNDS)
    final = forms.BooleanField(
        label=_("End with a final"),
        help_text=_("One more round, in which only the leaders play."),
        required=False,
    )
    visibility = forms.ChoiceField(
        label=_("Who can see it"), choices=Visibility.choices, widget=Tiles(VISIBILITY_HELP)
    )
    rated = forms.BooleanField(
        label=_("Rated"),
        help_text=_("Its matches change ratings, unless it is private. Guests cannot enter."),
        required=False,
    )

    def __init__(self, start: Plan, data: Mapping[str, Any] | None = None) -> None:
        """`start` is what the form shows to begin with, and fixes the kind."""
        mixed = len(set(start.games)) > 1
        super().__init__(data, initial={**vars(start), "game": MIXED if mixed else start.games[0]})
        self.kind, self.is_evening = start.kind, start.kind == Tournament.Kind.EVENING
        self.games = [game for game in all_games() if self.is_evening or game.has_turns]
        fields, games = self.fields, [(game.key, game.name) for game in self.games]
        fields["name"].widget.attrs["placeholder"] = (
            gettext("Friday cards") if self.is_evening else gettext("Winter league")
        )
        fields["starts_at"].help_text = gettext(
            "In your time zone, %(zone)s. Leave it empty to start it yourself."
        ) % {"zone": timezone.get_current_timezone_name().replace("_", " ")}
        fields["game"] = forms.ChoiceField(
            label=gettext("Game"), choices=[*games, (MIXED, gettext("A game for each round"))]
        )
        order = start.games if mixed else [game.key for game in self.games]
        for number in range(1, ROUNDS_WITH_A_CHOICE + 1):
            fields[f"game_{number}"] = forms.ChoiceField(
                label=gettext("Round %(number)d") % {"number": number},
                choices=games,
                initial=order[(number - 1) % len(order)],
                required=False,
            )
        fields["table_size"] = forms.TypedChoiceField(
            label=gettext("Players at a table"),
            choices=[(size, str(size)) for size in sorted({*range(2, 9), start.table_size})],
            coerce=int,
        )
        self._add_times(start)
        for game in self.games:
            chosen = {**CATALOG[game.key].preferred, **start.options.get(game.key, {})}
            for option in game.options:
                field = _option_field(option, CATALOG[game.key].options[option.name])
                value = chosen.get(option.name, option.default)
                field.initial = dumps(value) if isinstance(field, forms.ChoiceField) else value
                fields[f"{game.key}-{option.name}"] = field

    def _add_times(self, start: Plan) -> None:
        def add(name: str, label: str, times: Iterable[int], none: str = "") -> None:
            offered = sorted({*times, getattr(start, name)} - {None})
            self.fields[name] = forms.TypedChoiceField(
                label=label,
                choices=[("", none)] * bool(none) + [(each, duration(each)) for each in offered],
                coerce=int,
                empty_value=None,
                required=not none,
            )

        turns = LIVE_TURNS if self.is_evening else LEAGUE_TURNS
        add("turn_seconds", gettext("Time for a turn"), turns, gettext("As usual for the game"))
        if self.is_evening:
            add("gap_seconds", gettext("Break between rounds"), BREAKS)
            add("round_seconds", gettext("A round's limit"), ROUND_LIMITS, gettext("No limit"))
        else:
            add("gap_seconds", gettext("A new round every"), LEAGUE_GAPS)
            del self.fields["weekly"]

    def round_games(self) -> list[forms.BoundField]:
        return [self[f"game_{number}"] for number in range(1, ROUNDS_WITH_A_CHOICE + 1)]

    def house_rules(self) -> list[tuple[Game[Any], list[forms.BoundField]]]:
        return [
            (game, [self[f"{game.key}-{option.name}"] for option in game.options])
            for game in self.games
        ]

    def plan_so_far(self, start: Plan) -> Plan | None:
        """What the form shows, whatever its name and time, if that is valid."""
        values = {field.name: field.value() for field in self}
        shown = TournamentForm(start, values | {"name": "…", "starts_at": "", "weekly": False})
        try:
            return checked_plan(shown.plan()) if shown.is_valid() else None
        except Refusal:
            return None

    def plan(self) -> Plan:
        """The form must be valid."""
        chosen = self.cleaned_data
        games = [chosen["game"]]
        if games == [MIXED]:
            each = [chosen[field.name] or self.games[0].key for field in self.round_games()]
            games = each[: chosen["round_count"] + chosen["final"]]
        sizes = {size for game in games for size in GAMES[game].seats}
        return Plan(
            name=chosen["name"],
            kind=self.kind,
            games=games,
            options={game: self._options(game) for game in games},
            table_size=min(sizes, key=lambda size: abs(size - chosen["table_size"])),
            round_count=chosen["round_count"],
            final=chosen["final"],
            turn_seconds=chosen["turn_seconds"],
            gap_seconds=chosen["gap_seconds"],
            round_seconds=chosen.get("round_seconds"),
            starts_at=chosen["starts_at"],
            visibility=chosen["visibility"],
            rated=chosen["rated"],
            weekly=chosen.get("weekly", False),
        )

    def _options(self, game: str) -> dict[str, Value]:
        return {each.name: self.cleaned_data[f"{game}-{each.name}"] for each in GAMES[game].options}
