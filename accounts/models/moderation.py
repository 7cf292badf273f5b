"""What members do about each other: blocks and reports."""

from django.db import models
from django.utils import timezone

from accounts.models.member import Member


class Block(models.Model):
    blocker = models.ForeignKey(Member, models.CASCADE, related_name="blocks")
    blocked = models.ForeignKey(Member, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["blocker", "blocked"], name="block_unique"),
            models.CheckConstraint(
                condition=~models.Q(blocker=models.F("blocked")), name="block_not_self"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.blocker} blocks {self.blocked}"


class Report(models.Model):
    reporter = models.ForeignKey(Member, models.CASCADE, related_name="reports_made")
    member = models.ForeignKey(Member, models.CASCADE, related_name="reports")
    reason = models.TextField()
    quote = models.TextField("reported message", blank=True)
    url = models.CharField(max_length=500, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, blank=True)
    closed_by = models.ForeignKey(Member, models.SET_NULL, null=True, blank=True, related_name="+")
    note = models.TextField("staff note", blank=True)

    def __str__(self) -> str:
        return f"Report on {self.member}"
