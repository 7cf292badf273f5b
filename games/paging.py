"""Pages of a list that is never counted. They fit templates/parts/pager.html."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.db.models import QuerySet

T = TypeVar("T")

LAST_PAGE = 99_999


@dataclass(frozen=True)
class Page(Generic[T]):
    items: list[T]
    number: int
    size: int
    has_next: bool

    def __iter__(self) -> Iterator[T]:
        return iter(self.items)

    def __len__(self) -> int:
        return len(self.items)

    @property
    def skipped(self) -> int:
        return (self.number - 1) * self.size

    @property
    def has_previous(self) -> bool:
        return self.number > 1

    @property
    def has_other_pages(self) -> bool:
        return self.has_previous or self.has_next

    @property
    def previous_page_number(self) -> int:
        return self.number - 1

    @property
    def next_page_number(self) -> int:
        return self.number + 1


def page_number(asked: str | int | None) -> int:
    """Anything but a page's number means the first."""
    try:
        return min(max(int(asked or 1), 1), LAST_PAGE)
    except ValueError:
        return 1


def page_of(items: "Sequence[T] | QuerySet[Any, T]", asked: str | int | None, size: int) -> Page[T]:
    number = page_number(asked)
    start = (number - 1) * size
    found = list(items[start : start + size + 1])
    return Page(found[:size], number, size, has_next=len(found) > size)
