from collections.abc import Mapping
from typing import Any

from django import forms


class Tiles(forms.RadioSelect):
    """Radio buttons that each carry a line of `help`, for tables/segments.html."""

    def __init__(self, explanations: Mapping[Any, object]) -> None:
        super().__init__()
        self.explanations = explanations
        self.ruled_out: Mapping[Any, str] = {}
        """Why a choice cannot be made."""

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        option["attrs"]["disabled"] = value in self.ruled_out
        return {**option, "help": self.ruled_out.get(value, self.explanations[value])}
