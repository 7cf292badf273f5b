"""What the lobby keeps: its chat, the announcement, and how members like their tables."""

from django.db import models
from django.utils import timezone

from accounts.models import Member
from games.models.match import Match
from games.models.tournaments import Tournament


class RoomLine(models.Model):
    """A line of chat away from the tables: in a tournament's room, or in the club's."""

    # None for the club's own room.
    tournament = models.ForeignKey(
        Tournament, models.CASCADE, null=True, blank=True, related_name="chat", db_index=False
    )
    at = models.DateTimeField(default=timezone.now)
    member = models.ForeignKey(Member, models.CASCADE, related_name="room_lines")
    text = models.TextField()

    class Meta:
        indexes = [models.Index(fields=["tournament", "-id"], name="line_by_room")]

    def __str__(self) -> str:
        return f"Line {self.pk} in {self.tournament_id or 'the club'}"


class Announcement(models.Model):
    """What staff have pinned in the lobby. There is at most one."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    text = models.TextField()  # Markdown
    pinned_at = models.DateTimeField(default=timezone.now)
    ends_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_announcement")]

    def __str__(self) -> str:
        return self.text[:40]


class QuickTable(models.Model):
    """Marks a table that "Play anyone" opened, and fills."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="quick")

    def __str__(self) -> str:
        return f"{self.match_id} for anyone"


class LastSetup(models.Model):
    """What a member last chose in the table form for one game."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="last_setups", db_index=False)
    game = models.CharField(max_length=30)
    # By the form's field names.
    choices = models.JSONField(default=dict)
    used_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "game"], name="last_setup_unique")]

    def __str__(self) -> str:
        return f"{self.member} at {self.game}"


class RememberedHelp(models.Model):
    """The head start and hints that a host last gave a member at one game."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="help_received", db_index=False)
    game = models.CharField(max_length=30)
    host = models.ForeignKey(Member, models.CASCADE, related_name="help_given")
    head_start = models.PositiveSmallIntegerField(default=0)
    hints = models.BooleanField(default=False)
    given_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["member", "game", "host"], name="remembered_help_unique"
            )
        ]

    def __str__(self) -> str:
        return f"Help for {self.member_id} at {self.game}"


class HouseRules(models.Model):
    """A game's options, which a member has saved under a name."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="house_rules", db_index=False)
    game = models.CharField(max_length=30)
    name = models.CharField(max_length=40)
    options = models.JSONField(default=dict)

    class Meta:
        verbose_name_plural = "house rules"
        ordering = ["game", "name"]
        constraints = [
            models.UniqueConstraint(fields=["member", "game", "name"], name="house_rules_unique")
        ]

    def __str__(self) -> str:
        return self.name
