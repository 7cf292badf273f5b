"""A TV that a member has paired. One that only shows its code has no row."""

from django.db import models
from django.utils import timezone

from accounts.models.member import Member


class Screen(models.Model):
    member = models.ForeignKey(Member, models.CASCADE, related_name="screens")
    # The device that paired it, so that signing an intruder out ends their screens too.
    device = models.ForeignKey(
        "usersessions.UserSession", models.CASCADE, null=True, blank=True, related_name="+"
    )
    # The hash of the secret in the screen's cookie.
    hashed = models.CharField(max_length=64, unique=True)
    paired_at = models.DateTimeField(default=timezone.now)
    # A tournament that the member chose to show.
    tournament_id = models.CharField(max_length=12, blank=True)

    def __str__(self) -> str:
        return f"Screen of {self.member_id}"
