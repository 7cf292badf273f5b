"""What the catalog holds for each game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from django.utils.translation import gettext, pgettext_lazy

from games.bots.contract import Choice, Policy, Sight
from games.bots.judging.position import PLAYED_OUT, Position
from games.card_names import card_text
from games.catalog.contest import Contest
from games.catalog.played import Career, PlayedMatch, Review
from games.rules.contract import Game
from games.rules.events import Json
from games.rules.options import HEAD_START, Options, Value, complete, head_starts

if TYPE_CHECKING:
    from django_stubs_ext import StrPromise


@dataclass(frozen=True)
class OptionWords:
    label: "StrPromise"
    explanation: "StrPromise"
    value_names: Mapping[Value, "StrPromise"] = field(default_factory=dict)
    replaces: tuple[str, ...] = ()
    """The options that have no effect while this one is set."""
    fold: "StrPromise | None" = None
    """For a rule that few want: the title of its fold on the form. Unchanged, it is not listed."""

    def value_name(self, value: Value) -> str:
        if isinstance(value, bool):
            return gettext("Yes") if value else gettext("No")
        return str(self.value_names.get(value, value))


SIZE_NAMES = (
    pgettext_lazy("head start", "Small"),
    pgettext_lazy("head start", "Medium"),
    pgettext_lazy("head start", "Large"),
    pgettext_lazy("head start", "Very large"),
)
LARGE_TABLE = 5
"""From this many seats, a game's `to_the_end` is offered first."""


@dataclass(frozen=True)
class HeadStartWords:
    explanation: "StrPromise"
    amount: Callable[[int], str]
    """What a seat gets, such as "4 more tokens"."""
    sign: str
    """What stands before the number on the seat's badge."""
    sizes: Sequence[int]
    """The numbers that a waiting room offers, under SIZE_NAMES."""

    @property
    def named_sizes(self) -> list[tuple[int, "StrPromise", str]]:
        return self.named(self.sizes)

    def named(self, sizes: Sequence[int]) -> list[tuple[int, "StrPromise", str]]:
        return [(n, name, self.amount(n)) for n, name in zip(sizes, SIZE_NAMES, strict=False)]


class ToTheEnd(NamedTuple):
    """The house rule under which nobody goes out, and the value that is offered. None is off."""

    option: str
    value: int
    explanation: "StrPromise"
    head_starts: Sequence[int]
    """The sizes to offer under this rule, which makes a head start worth more."""


class HouseRule(NamedTuple):
    name: str
    label: str
    value: str
    explanation: str
    changed: bool
    """Whether the value differs from the form's initial one."""


class Glimpse(NamedTuple):
    """A running match, as an onlooker sees it."""

    view: Json
    options: Options
    order: Sequence[int]
    """The seats, with the reader's first."""
    names: Sequence[str]
    last_move: Sequence[Json]
    """The events of the last move."""

    def score(self, figure: str) -> str:
        """One figure of each seat in the view, such as "3–1–2"."""
        # A line may break after a dash, unless a word joiner follows it.
        return "–\N{WORD JOINER}".join(str(self.view["seats"][seat][figure]) for seat in self.order)


@dataclass(frozen=True, kw_only=True)
class Teacher:
    """How a review judges decisions. templates/history/review/positions/KEY.html draws them."""

    position: type[Position]
    move_words: Callable[[str], str]
    goals: Mapping[str, "StrPromise"]
    """The heading of the odds of each position's `goal`."""
    why: Callable[[Sight, str, str], Choice]
    """The first of two moves, with a reason from the entry's `reasons` why it is the better."""
    summary: Callable[[PlayedMatch, int], str] | None = None
    """What decided the match for a seat, if that was something other than its choices."""
    setbacks_title: "StrPromise | str" = ""
    """The heading of the deals that went badly, in a game that has deals."""


@dataclass(frozen=True, kw_only=True)
class Entry:
    rules: Game[Any]
    bots: Mapping[str, Policy]
    """The bots by name: `plain`, `sharp`, which also gives the hints, and those of `ladder`."""
    ladder: Mapping[str, "StrPromise"] = field(default_factory=dict)
    """A line on the style of each bot in games.bots.ladder.RUNGS, in that order, if any."""
    description: "StrPromise"
    emblem: str
    """Three cards that stand for the game."""
    usual_seats: int
    options: Mapping[str, OptionWords]
    """The words for each of the rules' `house_rules`."""
    head_start: HeadStartWords | None = None
    to_the_end: ToTheEnd | None = None
    bad_setups: Mapping[str, "StrPromise"] = field(default_factory=dict)
    """The words for house rules that cannot be combined, by the code of their BadSetup."""
    refusals: Mapping[str, "StrPromise"]
    """The words for the refusals that only this game's rules give, by code."""
    reasons: Mapping[str, "StrPromise"]
    """The coach's words for why the sharp bot chose a move or a review prefers one, by code."""
    length: Callable[[int, Options], float]
    """The turns in a match with so many seats, fitted to simulated matches between plain bots."""
    visits: Callable[[int, Options], float] | None = None
    """A correspondence match's visits, fitted to `simulate --visits` with the offered orders."""
    glance: Callable[[Glimpse], list[str]] | None = None
    """What a row in the lobby says of a running match."""
    asking: Mapping[str, OptionWords] = field(default_factory=dict)
    """The words for each value of the standing order `ask`, in a game with holds."""
    orders: Mapping[str, OptionWords] = field(default_factory=dict)
    """The words for each of the rules' `orders`."""
    review: Review
    teacher: Teacher | None = None
    career: Career | None = None
    """Counts the career figures, which templates/history/career/KEY.html shows."""
    preferred: Options = field(default_factory=dict)
    """The initial house rules of forms and tournaments, where they differ from the defaults."""
    contest: Contest = field(default_factory=Contest)
    shorter: Options = field(default_factory=dict)
    """The house rules that suit a correspondence pace, which `shorter_advice` recommends."""
    shorter_advice: "StrPromise | str" = ""
    rules_page: Mapping[str, object] = field(default_factory=dict)
    """More context for templates/rules/KEY.html."""
    hold_words: "StrPromise | str" = ""
    """What a notice asks of a member whom a hold waits for, with `%(time)s` for the deadline."""

    def starting_options(self) -> dict[str, Value]:
        """Each house rule, as a form shows it at first. The API and records keep the defaults."""
        return complete(self.rules.house_rules, self.preferred)

    def house_rules(self, options: Options) -> list[HouseRule]:
        """The house rules that have an effect at a table, in the active language."""
        known, words = self.rules.house_rules, self.options
        values = complete(self.rules.options, options)
        in_force = [name for name in words if values[name] is not None]
        replaced = {other for name in in_force for other in words[name].replaces}
        rules = [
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
        rules = [rule for rule in rules if rule.changed or not words[rule.name].fold]
        if self.head_start and head_starts(options):
            label, why = gettext("Head start"), str(self.head_start.explanation)
            rules.append(HouseRule(HEAD_START, label, gettext("Yes"), why, changed=True))
        return rules

    def head_start_sizes(self, options: Options) -> Sequence[int]:
        if self.to_the_end and options[self.to_the_end.option] is not None:
            return self.to_the_end.head_starts
        return self.head_start.sizes if self.head_start else ()

    def fitted_head_start(self, options: Options, number: int) -> int:
        """A head start that was chosen under other house rules, cut to the largest for these."""
        return min(number, max(self.head_start_sizes(options), default=0))

    def explain(self, choice: Choice) -> str:
        """The reason for a move, in the active language. Its facts are cards or numbers."""
        if choice.reason == PLAYED_OUT:
            return gettext("The club tried both moves many times, and this one did better.")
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
