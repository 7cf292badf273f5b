"""Django's pages, for lists that are too long to count."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet

T = TypeVar("T")

LAST_PAGE = 99_999


def page_number(asked: str | int | None) -> int:
    """Anything but a page's number means the first."""
    try:
        return min(max(int(asked or 1), 1), LAST_PAGE)
    except ValueError:
        return 1


def page_of(
    items: "Sequence[T] | QuerySet[Any, T]", asked: str | int | None, size: int
) -> "Page[T]":
    return page_from(lambda start, stop: list(items[start:stop]), asked, size)


def page_from(read: Callable[[int, int], list[T]], asked: str | int | None, size: int) -> "Page[T]":
    """Reads one item past the page, so its paginator counts no further than that."""
    number = page_number(asked)
    start = (number - 1) * size
    found = read(start, start + size + 1)
    so_far: Paginator[Any] = Paginator(range(start + len(found)), size)
    return Page(found[:size], number, so_far)
