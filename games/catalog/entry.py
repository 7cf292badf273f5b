"""What the catalog holds for each game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from django.utils.translation import gettext

from games.bots.contract import Choice, Policy
from games.bots.judging.position import Position
from games.catalog.contest import Contest
from games.catalog.played import Career, Review
from games.rules.contract import Game
from games.rules.events import Json
from games.rules.options import Options, Value, complete
from games.wording.cards import card_text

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


class HouseRule(NamedTuple):
    name: str
    label: str
    value: str
    explanation: str
    changed: bool
    """Whether it differs from what a form begins with."""


class Glimpse(NamedTuple):
    """A running match, as an onlooker sees it."""

    view: Json
    options: Options
    order: Sequence[int]
    """The seats, with the reader's first."""
    names: Sequence[str]
    last_move: Sequence[Json]
    """Its events."""

    def score(self, figure: str) -> str:
        """One figure of each seat in the view, such as "3–1–2"."""
        return "–".join(str(self.view["seats"][seat][figure]) for seat in self.order)


@dataclass(frozen=True, kw_only=True)
class Teacher:
    """How a review judges decisions. templates/history/review/positions/KEY.html shows one."""

    position: type[Position]
    move_words: Callable[[str], str]
    goals: Mapping[str, "StrPromise"]
    """By a position's `goal`: its odds as a sentence, with `%(times)s` in 100."""
    setbacks_title: "StrPromise | str" = ""
    """The heading of the deals that went badly, in a game that has deals."""


@dataclass(frozen=True, kw_only=True)
class Entry:
    rules: Game[Any]
    bots: Mapping[str, Policy]
    """A `plain` one and a `sharp` one, which also gives the hints, and those of `ladder`."""
    ladder: Mapping[str, "StrPromise"] = field(default_factory=dict)
    """Empty, or a line on the style of each of games.bots.ladder.RUNGS, in their order."""
    description: "StrPromise"
    emblem: str
    """Three cards that stand for the game."""
    usual_seats: int
    options: Mapping[str, OptionWords]
    refusals: Mapping[str, "StrPromise"]
    """By code: the refusals that only this game's rules give."""
    reasons: Mapping[str, "StrPromise"]
    """By code: why the sharp bot chose a move, as the coach says it."""
    length: Callable[[int, Options], float]
    """The turns in a match with so many seats, fitted to simulated matches between plain bots."""
    visits: Callable[[int, Options], float] | None = None
    """Its visits by correspondence, fitted to `simulate --visits` with the offered orders."""
    glance: Callable[[Glimpse], list[str]] | None = None
    """What a row in the lobby says of a running match."""
    asking: Mapping[str, OptionWords] = field(default_factory=dict)
    """For a game with holds: the standing orders about whom to ask, by `ask`."""
    orders: Mapping[str, OptionWords] = field(default_factory=dict)
    """The words for each of the rules' `orders`."""
    review: Review
    teacher: Teacher | None = None
    career: Career | None = None
    """With templates/history/career/KEY.html to show the figures."""
    preferred: Options = field(default_factory=dict)
    """The house rules that forms and tournaments begin with, where not the rules' defaults."""
    contest: Contest = field(default_factory=Contest)
    shorter: Options = field(default_factory=dict)
    """The house rules that suit a correspondence pace, which `shorter_advice` recommends."""
    shorter_advice: "StrPromise | str" = ""
    rules_page: Mapping[str, object] = field(default_factory=dict)
    """More context for templates/rules/KEY.html."""
    hold_words: "StrPromise | str" = ""
    """What a notice asks of a member whom a hold waits for, with `%(time)s` for the deadline."""

    def starting_options(self) -> dict[str, Value]:
        """Every option, as a form shows it at first. The API and records keep the defaults."""
        return complete(self.rules.options, self.preferred)

    def house_rules(self, options: Options) -> list[HouseRule]:
        """Those that have an effect at a table, in the active language."""
        known, words = self.rules.options, self.options
        values = complete(known, options)
        replaced = {words[name].replaces for name, value in values.items() if value is not None}
        return [
            HouseRule(
                option.name,
                str(words[option.name].label),
                words[option.name].value_name(values[option.name]),
                str(words[option.name].explanation),
                changed=values[option.name] != self.preferred.get(option.name, option.default),
            )
            for option in known
            if option.name not in replaced and values[option.name] is not None
        ]

    def explain(self, choice: Choice) -> str:
        """The reason for a hint, in the active language. Its facts are cards or numbers."""
        facts = {
            name: card_text(fact) if isinstance(fact, str) else fact
            for name, fact in choice.facts.items()
        }
        return str(self.reasons[choice.reason]) % facts

    def expected_visits(self, seats: int, options: Options) -> int:
        """The visits of all seats together at a correspondence pace. Raises BadSetup."""
        return round((self.visits or self.length)(seats, self.rules.check_setup(seats, options)))

    def expected_turns(self, seats: int, options: Options) -> int:
        """The turns of all seats together, answers to holds not counted. Raises BadSetup."""
        return round(self.length(seats, self.rules.check_setup(seats, options)))
