"""The club's uptime and outages, from which clocks get back the time lost."""

from django.db import models


class Pulse(models.Model):
    """The one row of last pulses. Redis may hold later ones, so use `outages.last_pulse`."""

    web_at = models.DateTimeField()
    sweep_at = models.DateTimeField()
    # While a deadline is near: each web process's last pulse, and the connection that stored it.
    webs = models.JSONField(default=dict, db_default={}, blank=True)
    # Set from when a gap is noticed until both sides are back.
    down_since = models.DateTimeField(null=True, blank=True)
    # Whether a web process has started or gone during this outage, so that pages must reconnect.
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
    # The extra seconds that live tables get, so that their pages can reconnect or retry.
    grace = models.FloatField(default=0)

    def __str__(self) -> str:
        return f"Outage until {self.ended_at:%Y-%m-%d %H:%M:%S}"
