"""How well the clocks are being served."""

from datetime import datetime

from django.db.models import Min
from django.utils import timezone

from games.models import Match, Pulse


def last_sweep() -> datetime | None:
    return Pulse.objects.values_list("sweep_at", flat=True).first()


def oldest_overdue() -> datetime | None:
    overdue = Match.objects.filter(due_at__lt=timezone.now())
    oldest: datetime | None = overdue.aggregate(oldest=Min("due_at"))["oldest"]
    return oldest
