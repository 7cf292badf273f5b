"""Pieces of pages, kept in this process under all the values that they were made from."""

from collections.abc import Callable, Hashable
from datetime import date
from functools import lru_cache
from typing import Any

from django.utils import timezone, translation
from django.utils.functional import Promise

MOST_KEPT = 1000
_OWN_KEYS = {str, int, type(None)}


class NotPlainDataError(TypeError):
    """A model's object, for one, equals its older self, and can read the database."""


def remembered(source: Hashable, values: object, render: Callable[[], str]) -> str:
    """`render` may depend only on the source, the values, the language and the time zone."""
    kept = _place(source, _key(values), translation.get_language(), timezone.get_current_timezone())
    if not kept:
        kept.append(render())
    return kept[0]


@lru_cache(MOST_KEPT)
def _place(*key: Hashable) -> list[str]:
    return []


def _key(value: Any) -> Any:
    """With the types, as safe text equals text that must be escaped, and True equals 1."""
    kind = type(value)
    if kind in _OWN_KEYS:
        return value
    if isinstance(value, list | tuple):
        return kind, *[each if type(each) in _OWN_KEYS else _key(each) for each in value]
    if isinstance(value, str | int | float | date):
        return kind, value
    if isinstance(value, dict):
        return kind, _key([*value, *value.values()])
    if isinstance(value, Promise):
        return _key(str(value))
    raise NotPlainDataError(f"A {kind.__name__} cannot be remembered: pass the facts it holds.")
