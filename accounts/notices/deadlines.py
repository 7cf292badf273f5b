"""Whether the turn that a notice tells of can still be played."""

from datetime import datetime

from django.dispatch import Signal

from accounts.models import Notice

# Sent with `topic=`. A receiver answers True while the topic's deadlines are about to move.
deadline_questioned = Signal()


def deadline_of(notice: Notice) -> datetime | None:
    text = notice.params.get("deadline")
    return datetime.fromisoformat(text) if text else None


def is_overdue(notice: Notice, now: datetime) -> bool:
    """Whether the clock has run out, so that the turn is about to pass or to be given more time."""
    deadline = deadline_of(notice)
    binding = notice.params.get("hold") or notice.params.get("times_out", True)
    return deadline is not None and deadline <= now and bool(binding)


def is_unsettled(notice: Notice) -> bool:
    """Whether the deadline is about to move, so that the notice would name a wrong one."""
    if deadline_of(notice) is None:
        return False
    return any(moving for _, moving in deadline_questioned.send(Notice, topic=notice.topic))


def is_expired(notice: Notice, now: datetime) -> bool:
    return notice.expires_at is not None and notice.expires_at <= now
