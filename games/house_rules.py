"""What members are told of each game and its house rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.rules import GAMES
from games.rules.options import Options, Value, complete

if TYPE_CHECKING:
    from django_stubs_ext import StrPromise


@dataclass(frozen=True)
class OptionWords:
    label: "StrPromise"
    explanation: "StrPromise"
    value_names: Mapping[Value, "StrPromise"] = field(default_factory=dict)
    replaces: str = ""
    """The option that has no effect while this one is set."""

    def value_name(self, value: Value) -> str:
        if isinstance(value, bool):
            return gettext("Yes") if value else gettext("No")
        return str(self.value_names.get(value, value))


@dataclass(frozen=True)
class GameWords:
    description: "StrPromise"
    emblem: str
    """Three cards that stand for the game."""
    usual_seats: int
    options: Mapping[str, OptionWords]
    shorter: Options = field(default_factory=dict)
    """The house rules that suit a correspondence pace, which `shorter_advice` recommends."""
    shorter_advice: "StrPromise | str" = ""


class HouseRule(NamedTuple):
    name: str
    label: str
    value: str
    explanation: str
    changed: bool
    """Whether it differs from the club's default."""


GAME_WORDS = {
    "stop-the-bus": GameWords(
        description=_(
            "Swap cards for a better hand, and stop the bus when you are not the lowest."
        ),
        emblem="QH KH AH",
        usual_seats=4,
        options={
            "tokens": OptionWords(
                _("Tokens"),
                _("The lowest hand loses one. The last player with a token wins."),
            ),
            "stand_on_last_turn": OptionWords(
                _("Stand on the last turn"),
                _("Once somebody has stopped the bus, you may keep your hand and not swap."),
            ),
            "stake": OptionWords(
                _("Stake"),
                _("The points that a token stands for. The club handles no money."),
                {0: _("None")},
            ),
        },
        shorter={"tokens": 1},
        shorter_advice=_("At this pace, one token makes a much shorter match."),
    ),
    "bluffstopp": GameWords(
        description=_("Shed your cards face down. Say what you like, but do not get caught."),
        emblem="-- -- JS",
        usual_seats=4,
        options={
            "hand_size": OptionWords(_("Cards in hand"), _("How many cards each player is dealt.")),
            "must_play": OptionWords(
                _("Must play"),
                _("You cannot pass while you hold a card that fits."),
            ),
            "self_challenge": OptionWords(
                _("Challenge yourself"),
                _("You may challenge your own card. You draw three, and the next player leads."),
            ),
            "deals": OptionWords(_("Deals"), _("All are played, and whoever wins most wins.")),
            "first_to": OptionWords(
                _("First to"),
                _("Instead of a set number of deals, play until somebody has won this many."),
                {None: _("Off")},
                replaces="deals",
            ),
        },
    ),
    "stress": GameWords(
        description=_("No turns: race to play your cards one rank up or down."),
        emblem="6C 7D 8C",
        usual_seats=2,
        options={
            "ace_wraps": OptionWords(
                _("Ace next to king"),
                _("The ace fits both a king and a two. Otherwise it fits a two only."),
            ),
            "empty_draw": OptionWords(
                _("Empty draw pile"),
                _("What happens when both are stuck and one has no card left to turn."),
                {
                    "other_turns": _("Only the other player turns"),
                    "reshuffle": _("Turn from the reserve"),
                },
            ),
        },
    ),
}


def describe(game_key: str, options: Options) -> list[HouseRule]:
    """The house rules that have an effect at a table, in the active language."""
    known = GAMES[game_key].options
    words = GAME_WORDS[game_key].options
    values = complete(known, options)
    replaced = {words[name].replaces for name, value in values.items() if value is not None}
    return [
        HouseRule(
            option.name,
            str(words[option.name].label),
            words[option.name].value_name(values[option.name]),
            str(words[option.name].explanation),
            changed=values[option.name] != option.default,
        )
        for option in known
        if option.name not in replaced and values[option.name] is not None
    ]
