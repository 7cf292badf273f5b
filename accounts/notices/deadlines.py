"""Whether the turn that a notice tells of can still be played."""

from datetime import UTC, datetime
from typing import Any

from django.dispatch import Signal
from django.utils import timezone

from accounts.models import Member, Notice
from accounts.notices.kinds import Words, words_for
from accounts.quiet_hours import quiet_span

# Sent with `topic=`. A receiver answers True while the topic's deadlines are about to move.
deadline_questioned = Signal()
# Sent with `member=`. A receiver answers with a list for `waiting_turns`.
turns_asked = Signal()

NO_DEADLINE = datetime.max.replace(tzinfo=UTC)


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
    """Whether the deadline is about to move, so that the notice would name a wrong one."""
    if deadline_of(notice) is None:
        return False
    return any(moving for _, moving in deadline_questioned.send(Notice, topic=notice.topic))


def is_expired(notice: Notice, now: datetime) -> bool:
    return notice.expires_at is not None and notice.expires_at <= now


def waiting_turns(member: Member) -> list[Notice]:
    """An unsaved turn notice for each clock of the member's that is running, soonest first."""
    now = timezone.now()
    answers: list[tuple[Any, Any]] = turns_asked.send(Notice, member=member)
    turns = [turn for _, found in answers for turn in found if not is_overdue(turn, now)]
    return soonest_first(turns)


def soonest_first(turns: list[Notice]) -> list[Notice]:
    return sorted(turns, key=lambda turn: deadline_of(turn) or NO_DEADLINE)


def deadlines_in_quiet_hours(member: Member) -> list[tuple[Words, Notice]]:
    """A deadline is kept out of the quiet hours as they were when its clock started."""
    return [
        (words_for(turn), turn)
        for turn in waiting_turns(member)
        if (due := deadline_of(turn)) and _is_binding(turn) and quiet_span(member, due)
    ]
