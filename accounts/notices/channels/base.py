"""The interface that the outbox needs of a channel."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.functional import Promise

from accounts.models import Member, Notice
from accounts.notices import attempts
from accounts.quiet_hours import quiet_span


class Channel(ABC):
    """An instance lasts for one run through the outbox, so it may keep a connection open."""

    name: ClassVar[str]
    """Stored in notices and in members' choices."""
    label: ClassVar[Promise]

    @classmethod
    def is_offered(cls, member: Member) -> bool:
        """Whether the settings page shows this member a column of choices for it."""
        return cls.reaches(member)

    @classmethod
    @abstractmethod
    def destinations(cls, member: Member) -> QuerySet[Any]:
        """The member's addresses or devices at which something sent this way would arrive."""

    @classmethod
    def reaches(cls, member: Member) -> bool:
        return cls.destinations(member).exists()

    @abstractmethod
    def send(self, notice: Notice) -> None:
        """Sends, postpones or closes the notice through `attempts`, so that it is no longer due."""

    @abstractmethod
    def close(self) -> None: ...


def wait_out_quiet_hours(notice: Notice) -> bool:
    """Postpones a non-urgent notice until quiet hours end, and returns whether it did.

    Channels that make a phone ring call it.
    """
    quiet = quiet_span(notice.member, timezone.now())
    if quiet is None or notice.params.get("urgent"):
        return False
    attempts.postpone(notice, until=quiet[1])
    return True
