"""What is kept about the club as a whole."""

from django.db import models


class Club(models.Model):
    """The club's single row. Read the settings in `chosen` through `accounts.club`."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    chosen = models.JSONField(default=dict)
    # The club's members joined without a choice about guests or closing, so its defaults differ.
    upgraded = models.BooleanField(default=False)
    # The hash of the key in the link that makes the first staff member.
    setup_key = models.CharField(max_length=64, blank=True)
    checklist_open = models.BooleanField(default=False)

    # The last nightly backup that passed its check, and the last attempt at one.
    backup_at = models.DateTimeField(null=True, blank=True)
    backup_file = models.TextField(blank=True)
    backup_tried_at = models.DateTimeField(null=True, blank=True)
    backup_error = models.TextField(blank=True)
    # The backups that are never deleted, by reason. The web process may not see their folder.
    backups_kept = models.JSONField(default=dict)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_club")]

    def __str__(self) -> str:
        return "The club"
