"""When the club was able to take moves, so that it can give back the time when it was not."""

from django.db import models


class Pulse(models.Model):
    """One row. Redis may hold later times, so read it with `outages.last_pulse`."""

    web_at = models.DateTimeField()
    sweep_at = models.DateTimeField()
    # Set from when a gap is noticed until both sides are back.
    down_since = models.DateTimeField(null=True, blank=True)
    # Whether a web process has started during this outage, so that pages must connect anew.
    restarted = models.BooleanField(default=False)
    # Why moves cannot be saved, for as long as they cannot.
    unsaved = models.TextField(blank=True)
    # Seconds by which the wall clock has stepped back, until the sweep has moved the deadlines.
    stepped_back = models.FloatField(default=0)

    def __str__(self) -> str:
        return "The club's pulse"


class Outage(models.Model):
    """Outages never overlap."""

    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(db_index=True)
    # Seconds more that live tables get, for their pages to catch up.
    grace = models.FloatField(default=0)

    def __str__(self) -> str:
        return f"Outage until {self.ended_at:%Y-%m-%d %H:%M:%S}"
