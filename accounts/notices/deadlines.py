"""Whether the turn that a notice tells of can still be played."""

from datetime import UTC, datetime
from importlib import import_module
from typing import Protocol, cast

from django.conf import settings
from django.utils import timezone

from accounts.models import Member, Notice
from accounts.notices.kinds import Words, words_for
from accounts.quiet_hours import quiet_span

NO_DEADLINE = datetime.max.replace(tzinfo=UTC)


class Clocks(Protocol):
    """What notices ask of the games' clocks. `settings.NOTICE_CLOCKS` names the module."""

    def is_owed_time(self, topic: str) -> bool:
        """Whether the topic's deadlines are about to move, after an outage."""

    def waiting_turns(self, member: Member) -> list[Notice]:
        """An unsaved turn notice for each clock of the member's that is running."""


def _clocks() -> Clocks:
    return cast(Clocks, import_module(settings.NOTICE_CLOCKS))


def deadline_of(notice: Notice) -> datetime | None:
    text = notice.params.get("deadline")
    return datetime.fromisoformat(text) if text else None


def is_overdue(notice: Notice, now: datetime) -> bool:
    """Whether the clock has run out, so that the turn is about to pass or to be given more time."""
    deadline = deadline_of(notice)
    return deadline is not None and deadline <= now and _is_binding(notice)


def _is_binding(notice: Notice) -> bool:
    return bool(notice.params.get("hold") or notice.params.get("times_out", True))


def is_unsettled(notice: Notice) -> bool:
    """Whether the deadline is about to move, so that the notice would give the wrong time."""
    return deadline_of(notice) is not None and _clocks().is_owed_time(notice.topic)


def is_expired(notice: Notice, now: datetime) -> bool:
    return notice.expires_at is not None and notice.expires_at <= now


def waiting_turns(member: Member) -> list[Notice]:
    """An unsaved turn notice for each clock of the member's that is running, soonest first."""
    now = timezone.now()
    turns = [turn for turn in _clocks().waiting_turns(member) if not is_overdue(turn, now)]
    return soonest_first(turns)


def soonest_first(turns: list[Notice]) -> list[Notice]:
    return sorted(turns, key=lambda turn: deadline_of(turn) or NO_DEADLINE)


def deadlines_in_quiet_hours(member: Member) -> list[tuple[Words, Notice]]:
    """The member's turns that are due in their quiet hours.

    A deadline avoids only the quiet hours that were set when its clock started.
    """
    return [
        (words_for(turn), turn)
        for turn in waiting_turns(member)
        if (due := deadline_of(turn)) and _is_binding(turn) and quiet_span(member, due)
    ]
