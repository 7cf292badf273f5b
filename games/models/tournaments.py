"""Evenings and leagues: who is in them, their rounds, and the matches of each round."""

from datetime import datetime, timedelta

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import Member
from games.models.match import ID_LENGTH, Match, Visibility, new_match_id

CHECK_IN_OPENS = timedelta(hours=1)


class Tournament(models.Model):
    class Kind(models.TextChoices):
        EVENING = "evening", _("Card evening")
        LEAGUE = "league", _("League")

    class Status(models.TextChoices):
        PLANNED = "planned", pgettext_lazy("tournament", "Coming up")
        RUNNING = "running", pgettext_lazy("tournament", "Under way")
        FINISHED = "finished", pgettext_lazy("tournament", "Finished")
        CANCELLED = "cancelled", pgettext_lazy("tournament", "Cancelled")

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_match_id)
    name = models.CharField(max_length=60)
    kind = models.CharField(max_length=10, choices=Kind.choices)
    organiser = models.ForeignKey(Member, models.PROTECT, related_name="organised")
    visibility = models.CharField(
        max_length=10, choices=Visibility.choices, default=Visibility.PUBLIC
    )
    rated = models.BooleanField(default=False)
    # The rounds take these in turn.
    games = ArrayField(models.CharField(max_length=30))
    # The house rules of each game, by its key.
    options = models.JSONField(default=dict)
    table_size = models.PositiveSmallIntegerField()
    # Not counting the final.
    round_count = models.PositiveSmallIntegerField()
    final = models.BooleanField(default=False)
    # None gives each game its usual time.
    turn_seconds = models.PositiveIntegerField(null=True, blank=True)
    # An evening's break, or the time from the start of one league round to the next.
    gap_seconds = models.PositiveIntegerField()
    # How long a round of an evening may take.
    round_seconds = models.PositiveIntegerField(null=True, blank=True)
    weekly = models.BooleanField(default=False)
    # Last week's evening, or last season. Being unique, it is followed only once.
    previous = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="following"
    )

    status = models.CharField(max_length=10, choices=Status.choices, default=Status.PLANNED)
    paused = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    # None until the organiser starts it, if no time was set.
    starts_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)
    # When the next round should start. None while that depends on a match or the organiser.
    next_round_at = models.DateTimeField(null=True, blank=True)
    # When the sweep next looks at it.
    due_at = models.DateTimeField(null=True, blank=True)
    revision = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(
                fields=["status", "due_at"],
                condition=Q(status__in=["planned", "running"]),
                name="tournament_going",
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/tournaments/{self.id}/"

    @property
    def is_evening(self) -> bool:
        return self.kind == self.Kind.EVENING

    @property
    def is_over(self) -> bool:
        return self.status in (self.Status.FINISHED, self.Status.CANCELLED)

    @property
    def last_round(self) -> int:
        return self.round_count + self.final

    def game_of(self, round_number: int) -> str:
        return self.games[(round_number - 1) % len(self.games)]

    def check_in_is_open(self, now: datetime) -> bool:
        near = self.starts_at is None or now >= self.starts_at - CHECK_IN_OPENS
        return self.is_evening and near and not self.is_over

    def is_run_by(self, member: object) -> bool:
        return isinstance(member, Member) and (member.is_staff or member.pk == self.organiser_id)


class Entrant(models.Model):
    class State(models.TextChoices):
        INVITED = "invited"
        ENTERED = "entered"
        LEFT = "left"
        REMOVED = "removed"

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entrants", db_index=False
    )
    member = models.ForeignKey(Member, models.PROTECT, related_name="entries")
    state = models.CharField(max_length=10, choices=State.choices, default=State.ENTERED)
    joined_at = models.DateTimeField(default=timezone.now)
    checked_in_at = models.DateTimeField(null=True, blank=True)
    # Set by a forfeit, and cleared by checking in again.
    left_out = models.BooleanField(default=False)
    # Copied from the standings at the end, so that a profile can find its wins.
    place = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "member"], name="entrant_unique")
        ]

    def __str__(self) -> str:
        return f"{self.member} in {self.tournament_id}"


class Round(models.Model):
    """Made in one transaction with all its matches."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="rounds", db_index=False
    )
    number = models.PositiveSmallIntegerField()
    game = models.CharField(max_length=30)
    is_final = models.BooleanField(default=False)
    started_at = models.DateTimeField(default=timezone.now)
    # When its last match was seen to have ended.
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="round_unique")
        ]

    def __str__(self) -> str:
        return f"Round {self.number} of {self.tournament_id}"


class Fixture(models.Model):
    """A match as a table of a round."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="fixture")
    round = models.ForeignKey(Round, models.CASCADE, related_name="fixtures")
    number = models.PositiveSmallIntegerField()
    # False if the tournament was ended while the match was going on.
    counts = models.BooleanField(default=True)

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return f"Table {self.number} of {self.round}"
