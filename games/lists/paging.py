"""Django's pages, for lists that are too long to count."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet

T = TypeVar("T")

LAST_PAGE = 99_999


def page_number(asked: str | int | None) -> int:
    """The requested page number, within limits. Anything but a number means the first page."""
    try:
        return min(max(int(asked or 1), 1), LAST_PAGE)
    except ValueError:
        return 1


def page_of(
    items: "Sequence[T] | QuerySet[Any, T]", asked: str | int | None, size: int
) -> "Page[T]":
    return page_from(lambda start, stop: list(items[start:stop]), asked, size)


def page_from(read: Callable[[int, int], list[T]], asked: str | int | None, size: int) -> "Page[T]":
    """One page, without counting the list: it reads one extra item to find if another follows."""
    number = page_number(asked)
    start = (number - 1) * size
    return page_of_rows(read(start, start + size + 1), number, size)


def page_of_rows(found: list[T], number: int, size: int) -> "Page[T]":
    """`found` has the page's items, and one more if another page follows."""
    so_far: Paginator[Any] = Paginator(range((number - 1) * size + len(found)), size)
    return _Page(found[:size], number, so_far)


class _Page(Page):  # type: ignore[type-arg]
    def __eq__(self, other: object) -> bool:
        """Pages that look the same are equal, so that a feed can tell when one has changed."""
        return isinstance(other, _Page) and self._shown() == other._shown()

    def _shown(self) -> tuple[object, ...]:
        return self.number, self.paginator.count, self.object_list
