"""House rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from json import dumps
from typing import Any

Value = bool | int | str | None
Options = Mapping[str, Any]


class BadSetup(ValueError):
    """The seats or options are not valid for the game. The message names the cause."""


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
