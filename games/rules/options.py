"""House rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from json import dumps
from typing import Any

Value = bool | int | str | list[int] | None
Options = Mapping[str, Any]

HEAD_START = "head_start"


class BadSetup(ValueError):
    """The seats or options are not valid for the game. The message names the cause."""

    def __init__(self, message: str, code: str = "") -> None:
        super().__init__(message)
        self.code = code
        """Set where a form can lead to this, so that the catalog can put it into words."""


@dataclass(frozen=True)
class Option:
    name: str
    default: Value
    values: tuple[Value, ...]

    def allows(self, value: object) -> bool:
        # Types are compared too, as True == 1.
        return any(type(value) is type(allowed) and value == allowed for allowed in self.values)

    def describe_values(self) -> str:
        numbers = [value for value in self.values if type(value) is int]
        if len(numbers) <= 2:
            return " or ".join(dumps(value) for value in self.values)
        others = [dumps(value) for value in self.values if type(value) is not int]
        return " or ".join([*others, f"{min(numbers)} to {max(numbers)}"])


@dataclass(frozen=True, kw_only=True)
class HeadStart(Option):
    """A number for each seat, or None. It is set seat by seat, so it is no house rule."""

    name: str = HEAD_START
    default: Value = None
    values: tuple[Value, ...] = (None,)
    most: int

    def allows(self, value: object) -> bool:
        if not isinstance(value, list):
            return value is None
        return all(type(each) is int and 0 <= each <= self.most for each in value)

    def describe_values(self) -> str:
        return f"null, or a list with a whole number from 0 to {self.most} for each seat"


def head_starts(options: Options) -> tuple[int, ...]:
    """Each seat's head start. The tuple is empty if no seat has one."""
    given = options.get(HEAD_START) or ()
    return tuple(given) if any(given) else ()


def head_start_of(options: Options, seat: int) -> int:
    return given[seat] if (given := options.get(HEAD_START)) else 0


def switch(name: str, *, default: bool = False) -> Option:
    return Option(name, default, (default, not default))


def complete(known: Sequence[Option], given: Options) -> dict[str, Value]:
    """Every option's value, with defaults for those left out."""
    names = [option.name for option in known]
    for name in given:
        if name not in names:
            raise BadSetup(f"unknown option {dumps(name[:40])}: this game has {', '.join(names)}")
    chosen = {option.name: given.get(option.name, option.default) for option in known}
    for option in known:
        if not option.allows(chosen[option.name]):
            raise BadSetup(f"option {option.name} must be {option.describe_values()}")
    return chosen
