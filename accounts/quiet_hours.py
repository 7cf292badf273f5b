"""Quiet hours: the time of day in which a member gets no push and has no deadline."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from accounts.models import Member

LONGEST_QUIET = timedelta(hours=12)
DAY = timedelta(days=1)


def quiet_length(start: time, end: time) -> timedelta:
    """The length of quiet hours, in wall-clock time."""
    return (datetime.combine(date.min, end) - datetime.combine(date.min, start)) % DAY


def quiet_span(member: Member, moment: datetime) -> tuple[datetime, datetime] | None:
    """The quiet period that contains `moment`, in UTC: its start included, its end not."""
    if member.quiet_from == member.quiet_until:
        return None
    today = moment.astimezone(member.zone).date()
    for day in (today - DAY, today):
        last_day = day if member.quiet_from < member.quiet_until else day + DAY
        start = min(readings(day, member.quiet_from, member.zone))
        end = max(readings(last_day, member.quiet_until, member.zone))
        if start <= moment < end:
            return start, end
    return None


def readings(day: date, clock: time, zone: ZoneInfo) -> list[datetime]:
    """The moments, in UTC, at which the local clock shows this time.

    There are two in the hour that is repeated when summer time ends. A time that is skipped when it
    begins counts as the moment of the jump.
    """
    wall = datetime.combine(day, clock)
    first, second = (wall.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in (0, 1))
    if first <= second:
        return [first, second]
    while second.astimezone(zone).replace(tzinfo=None) < wall:
        second += timedelta(minutes=1)
    return [second]
