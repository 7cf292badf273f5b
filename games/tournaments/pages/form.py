"""The form that sets up an evening or a league."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import datetime, time, timedelta
from json import dumps
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.forms.fields import LineField
from games.catalog import CATALOG, all_games
from games.models import Tournament, Visibility
from games.refusals import Refusal
from games.rules import GAMES
from games.rules.contract import Game
from games.rules.options import Value
from games.serving.tiles import Tiles
from games.tables.calls import CallField
from games.tables.pages.table_form import option_field
from games.tournaments.length import USUAL_ROUND_LIMIT, fitting_limit
from games.tournaments.plan import (
    LONGEST_DESCRIPTION,
    LONGEST_NAME,
    MOST_ROUNDS,
    USUAL_BREAK,
    USUAL_LEAGUE_GAP,
    Plan,
    checked_plan,
)
from games.wording.durations import DAY, HOUR, MINUTE, duration

MIXED = "mixed"
# Rounds after these take the same games again, unless the API has chosen more.
ROUNDS_WITH_A_CHOICE = 12
USUAL_HOUR = time(19)
BREAKS = (15, 30, MINUTE, 2 * MINUTE, 5 * MINUTE, 10 * MINUTE, 15 * MINUTE)
ROUND_LIMITS = tuple(minutes * MINUTE for minutes in (5, 10, 15, 20, 30, 45, 60))
LIVE_TURNS = (15, 20, 30, 45, 60, 90, 120, 180, 300)
NO_CLOCK = 0
# The round's limit that `fitting_limit` gives.
FITTED = -1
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
        round_seconds=USUAL_ROUND_LIMIT if evening else None,
        turn_seconds=None if evening else DAY,
        starts_at=starts_at + timedelta(days=days),
    )


class TournamentForm(forms.Form):
    name = LineField(
        label=_("Name"), max_length=LONGEST_NAME, widget=forms.TextInput({"autocomplete": "off"})
    )
    starts_at = forms.DateTimeField(
        label=_("Starts"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )
    description = forms.CharField(
        label=_("Description"),
        required=False,
        widget=forms.Textarea({"rows": 3, "maxlength": LONGEST_DESCRIPTION}),
    )
    call_url = CallField()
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
        self.start, self.rounds_shown = start, max(ROUNDS_WITH_A_CHOICE, len(start.games))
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
        for number in range(1, self.rounds_shown + 1):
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
            for option in game.house_rules:
                field = option_field(option, CATALOG[game.key].options[option.name])
                value = chosen.get(option.name, option.default)
                field.initial = dumps(value) if isinstance(field, forms.ChoiceField) else value
                fields[f"{game.key}-{option.name}"] = field

    def _add_times(self, start: Plan) -> None:
        def add(name: str, label: str, times: Iterable[int], none: str = "") -> None:
            offered = sorted({*times, getattr(start, name)} - {None})
            choices: list[tuple[int | str, str]] = [(each, duration(each)) for each in offered]
            if self.is_evening and name == "turn_seconds":
                choices.append((NO_CLOCK, gettext("No clock")))
            if name == "round_seconds":
                choices.insert(0, (FITTED, gettext("To suit the turns")))
            self.fields[name] = forms.TypedChoiceField(
                label=label,
                choices=[*[("", none)] * bool(none), *choices],
                coerce=int,
                empty_value=None,
                required=not none,
            )

        turns = LIVE_TURNS if self.is_evening else LEAGUE_TURNS
        add("turn_seconds", gettext("Time for a turn"), turns, gettext("As usual"))
        if self.is_evening:
            add("gap_seconds", gettext("Break between rounds"), BREAKS)
            add("round_seconds", gettext("A round's limit"), ROUND_LIMITS, gettext("No limit"))
            if start.round_seconds == fitting_limit(start):
                self.initial["round_seconds"] = FITTED
            if start.no_clock:
                self.initial["turn_seconds"] = NO_CLOCK
        else:
            add("gap_seconds", gettext("A new round every"), LEAGUE_GAPS)
            del self.fields["weekly"]

    def clean_starts_at(self) -> datetime | None:
        # The field shows no seconds, and losing them would count as moving the tournament.
        chosen: datetime | None = self.cleaned_data["starts_at"]
        stored = self.start.starts_at
        return stored if stored and chosen == stored.replace(second=0, microsecond=0) else chosen

    def round_games(self) -> list[forms.BoundField]:
        return [self[f"game_{number}"] for number in range(1, self.rounds_shown + 1)]

    def house_rules(self) -> list[tuple[Game[Any], list[forms.BoundField]]]:
        apart = [field for _game, field in self.to_the_end()]
        return [
            (game, [field for field in self._rules_of(game) if field not in apart])
            for game in self.games
        ]

    def to_the_end(self) -> list[tuple[Game[Any], forms.BoundField]]:
        """For each game that has one, the house rule under which nobody goes out."""
        rules = [(game, CATALOG[game.key].to_the_end) for game in self.games]
        return [(game, self[f"{game.key}-{rule.option}"]) for game, rule in rules if rule]

    def _rules_of(self, game: Game[Any]) -> list[forms.BoundField]:
        return [self[f"{game.key}-{option.name}"] for option in game.house_rules]

    def plan_so_far(self, start: Plan) -> Plan | None:
        """What the form shows, whatever its name and time, if that is valid."""
        values = {field.name: field.value() for field in self}
        ignored = {"name": "…", "starts_at": "", "weekly": False, "description": "", "call_url": ""}
        shown = TournamentForm(start, values | ignored)
        try:
            return checked_plan(shown.plan(), start) if shown.is_valid() else None
        except Refusal:
            return None

    def plan(self) -> Plan:
        """The plan that the form describes. The form must be valid."""
        chosen = self.cleaned_data
        games = [chosen["game"]]
        if games == [MIXED]:
            each = [chosen[field.name] or self.games[0].key for field in self.round_games()]
            games = each[: chosen["round_count"] + chosen["final"]]
        sizes = {size for game in games for size in GAMES[game].seats}
        plan = Plan(
            name=chosen["name"],
            description=chosen["description"],
            call_url=chosen["call_url"],
            kind=self.kind,
            games=games,
            options={game: self._options(game) for game in games},
            table_size=min(sizes, key=lambda size: abs(size - chosen["table_size"])),
            round_count=chosen["round_count"],
            final=chosen["final"],
            turn_seconds=chosen["turn_seconds"] or None,
            no_clock=chosen["turn_seconds"] == NO_CLOCK,
            gap_seconds=chosen["gap_seconds"],
            round_seconds=chosen.get("round_seconds"),
            starts_at=chosen["starts_at"],
            visibility=chosen["visibility"],
            rated=chosen["rated"],
            weekly=chosen.get("weekly", False),
        )
        fitted = plan.round_seconds == FITTED
        return replace(plan, round_seconds=fitting_limit(plan)) if fitted else plan

    def _options(self, game: str) -> dict[str, Value]:
        return {
            each.name: self.cleaned_data[f"{game}-{each.name}"] for each in GAMES[game].house_rules
        }
