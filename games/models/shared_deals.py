"""Cards that several members play, each alone against the same bots: a daily deal or a duel."""

from datetime import datetime, time, timedelta

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.club import club_settings
from accounts.models import Member
from games.models.match import ID_LENGTH, Match, new_match_id, new_seed
from games.rules import GAMES
from games.rules.fair_shuffle import commitment


class SharedDeal(models.Model):
    """All that makes its matches alike is stored, so that no restart or upgrade changes it."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_match_id)
    game = models.CharField(max_length=30)
    options = models.JSONField(default=dict)
    # By seat: `bot`, `speed` and `entropy`. The member's seat has no bot.
    seats = models.JSONField()
    # Secret: every shuffle and all the bots' chance follow from it.
    seed = models.CharField(max_length=64, default=new_seed)
    created_at = models.DateTimeField(default=timezone.now)

    # A daily deal has a day, in the club's time zone. A duel has a deadline.
    day = models.DateField(null=True, blank=True)
    deadline = models.DateTimeField(null=True, blank=True)
    challenger = models.ForeignKey(Member, models.SET_NULL, null=True, blank=True, related_name="+")
    # Nobody can begin it any more, whatever the clock or the club's time zone does.
    closed = models.BooleanField(default=False)
    # Its end has been told: in the club's channel, or to those in the duel.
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
        """The member's."""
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


class Attempt(models.Model):
    """A member's one try at a deal. In a duel it is made with the challenge, before its match."""

    deal = models.ForeignKey(SharedDeal, models.CASCADE, related_name="attempts", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="attempts")
    match = models.OneToOneField(
        Match, models.CASCADE, null=True, blank=True, related_name="attempt"
    )
    declined = models.BooleanField(default=False)
    ended_at = models.DateTimeField(null=True, blank=True)
    # What the game's measure needs. None until the end, and for a try that was given up.
    figures = models.JSONField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["deal", "member"], name="attempt_unique")]

    def __str__(self) -> str:
        return f"{self.member} at {self.deal}"

    @property
    def is_running(self) -> bool:
        return self.match_id is not None and self.ended_at is None
