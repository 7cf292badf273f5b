"""Cards that several members play, each alone against the same bots: a daily deal or a duel."""

from datetime import datetime, time, timedelta

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.club import club_settings
from accounts.models import Member
from games.models.match import ID_LENGTH, Match, new_match_id, new_seed
from games.rules import GAMES
from games.rules.fair_shuffle import commitment


class SharedDeal(models.Model):
    """A deal stores its whole setup, so that no restart or upgrade makes its matches differ."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_match_id)
    game = models.CharField(max_length=30)
    options = models.JSONField(default=dict)
    # By seat: `bot`, `speed` and `entropy`. The member's seat has no bot.
    seats = models.JSONField()
    # The seed is secret, as every shuffle and the bots' random choices are derived from it.
    seed = models.CharField(max_length=64, default=new_seed)
    created_at = models.DateTimeField(default=timezone.now)

    # A daily deal has a day, in the club's time zone. A duel has a deadline.
    day = models.DateField(null=True, blank=True)
    deadline = models.DateTimeField(null=True, blank=True)
    challenger = models.ForeignKey(Member, models.SET_NULL, null=True, blank=True, related_name="+")
    # Once this is set nobody can begin a try, even if the clock or the club's time zone changes.
    closed = models.BooleanField(default=False)
    # Whether its end has been announced, in the club's channel or to those in the duel.
    announced = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["created_at"], condition=Q(announced=False), name="deal_untold")
        ]
        constraints = [
            models.UniqueConstraint(fields=["day", "game"], name="daily_deal_unique"),
            models.CheckConstraint(
                condition=Q(day=None, deadline__isnull=False) | Q(day__isnull=False, deadline=None),
                name="deal_daily_or_duel",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.game_name} {self.day or self.id}"

    def get_absolute_url(self) -> str:
        return f"/daily/{self.game}/{self.day}/" if self.day else f"/duels/{self.id}/"

    @property
    def game_name(self) -> str:
        return GAMES[self.game].name

    @property
    def commitment(self) -> str:
        return commitment(self.seed)

    @property
    def seat(self) -> int:
        """The number of the member's seat."""
        return [seat["bot"] for seat in self.seats].index("")

    @property
    def closes_at(self) -> datetime:
        if self.deadline:
            return self.deadline
        assert self.day
        return datetime.combine(self.day + timedelta(days=1), time.min, club_settings().zone)

    @property
    def is_over(self) -> bool:
        return self.closed or timezone.now() >= self.closes_at


class Unranked(models.TextChoices):
    HINTS = "hints", _("Not ranked: hints may have helped.")
    HELPED = "helped", _("Not ranked: the club made some of the moves.")
    TIMING = "timing", _("Not ranked: quick or late taps changed the bots’ answers.")
    WATCHED = "watched", _("Not ranked: the cards could be seen beforehand.")
    PROGRAM = "program", _("Not ranked: a program played.")


class Attempt(models.Model):
    """A member's one try at a deal. In a duel it is made with the challenge, before its match."""

    deal = models.ForeignKey(SharedDeal, models.CASCADE, related_name="attempts", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="attempts")
    match = models.OneToOneField(
        Match, models.CASCADE, null=True, blank=True, related_name="attempt"
    )
    declined = models.BooleanField(default=False)
    ended_at = models.DateTimeField(null=True, blank=True)
    # The figures that tries are ranked by. None until the end, and for a try that was given up.
    figures = models.JSONField(null=True, blank=True)
    # Why its figures give it no place, if they do not.
    unranked = models.CharField(
        max_length=10, choices=Unranked.choices, blank=True, default="", db_default=""
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["deal", "member"], name="attempt_unique")]

    def __str__(self) -> str:
        return f"{self.member} at {self.deal}"

    @property
    def is_running(self) -> bool:
        return self.match_id is not None and self.ended_at is None


class DailyReminder(models.Model):
    """A member's wish to be reminded of the daily deal."""

    member = models.OneToOneField(Member, models.CASCADE, primary_key=True, related_name="+")
    # The latest day whose reminder has been queued or skipped.
    queued_for = models.DateField()

    def __str__(self) -> str:
        return f"Reminder for {self.member}"
