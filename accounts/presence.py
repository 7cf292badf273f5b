"""Who is online. Presence is a timestamp, so it expires by itself if a server crashes."""

from datetime import datetime, timedelta

from django.utils import timezone

from accounts.models import Member

ONLINE_WITHIN = timedelta(minutes=2)
NOTED_EVERY = timedelta(minutes=1)


def online_since() -> datetime:
    """A member whose `last_seen_at` is later than this is online."""
    return timezone.now() - ONLINE_WITHIN


def note_seen(*member_ids: int) -> None:
    """Updates `last_seen_at`, at most once a minute however many tabs and sockets call it."""
    now = timezone.now()
    members = Member.objects.filter(pk__in=member_ids)
    members.exclude(last_seen_at__gt=now - NOTED_EVERY).update(last_seen_at=now)


def is_due(member: Member) -> bool:
    """Whether `note_seen` would write, known without a query."""
    return member.last_seen_at is None or member.last_seen_at <= timezone.now() - NOTED_EVERY
