"""Away time, during which a member's correspondence clocks are stopped."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import Member
from accounts.signals import away_changed

DAY = timedelta(days=1)
ALLOWANCE = 30 * DAY
YEAR = 365 * DAY


def time_left(member: Member, now: datetime) -> timedelta:
    """The allowance, less what is booked and what was taken in the last twelve months."""
    since = now - YEAR
    periods = member.away_periods.filter(ends_at__gt=since)
    taken = sum((p.ends_at - max(p.starts_at, since) for p in periods), timedelta())
    return max(ALLOWANCE - taken, timedelta())


@transaction.atomic
def go_away(member: Member, days: int) -> None:
    """Starts away time, for `days` or the rest of the allowance. Does nothing if already away."""
    _lock(member)
    now = timezone.now()
    length = min(days * DAY, time_left(member, now))
    if member.is_away(now) or length <= timedelta():
        return
    member.away_periods.create(starts_at=now, ends_at=now + length)
    _announce(member, now + length)


@transaction.atomic
def come_back(member: Member) -> None:
    _lock(member)
    now = timezone.now()
    if member.is_away(now):
        member.away_periods.filter(ends_at__gt=now).update(ends_at=now)
        _announce(member, None)


def _lock(member: Member) -> None:
    member.away_until = Member.objects.lock(member.pk)[member.pk].away_until


def _announce(member: Member, until: datetime | None) -> None:
    member.away_until = until
    member.save(update_fields=["away_until"])
    away_changed.send(sender=Member, member=member)
