"""Keeps a correspondence deadline, and its reminder, out of a member's quiet hours."""

from accounts.models import Member
from accounts.quiet_hours import quiet_span
from games.durations import HOUR
from games.table.timing import Clock, as_datetime


def waking_deadline(member: Member, due: float) -> float:
    """A deadline in the quiet hours, or in the hour after them, is put at that hour's end."""
    for moment in (due, due - HOUR):
        if span := quiet_span(member, as_datetime(moment)):
            return max(due, span[1].timestamp() + HOUR)
    return due


def waking_reminder(member: Member, clock: Clock, at: float) -> float:
    """A reminder in the quiet hours comes an hour before them, or failing that at their end."""
    span = quiet_span(member, as_datetime(at))
    if span is None:
        return at
    evening = span[0].timestamp() - HOUR
    return evening if evening > clock.running_since else span[1].timestamp()
