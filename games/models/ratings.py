"""A member's strength at one game. `cardclub rebuild_ratings` makes every row again."""

from django.db import models
from django.db.models import Q

from accounts.models import Member
from games.models.rating_scale import FIRST_POINTS, NEWCOMER, SCALE


def current_scale() -> int:
    """The default of `Rating.scale`. It is a function, so that a new scale needs no migration."""
    return SCALE


class Rating(models.Model):
    member = models.ForeignKey(Member, models.CASCADE, related_name="ratings", db_index=False)
    game = models.CharField(max_length=30)
    mu = models.FloatField(default=NEWCOMER.mu)
    sigma = models.FloatField(default=NEWCOMER.sigma)
    # The version of the model that made it.
    scale = models.PositiveSmallIntegerField(default=current_scale)
    matches = models.PositiveIntegerField(default=0)
    # When the latest rated match ended.
    changed_at = models.DateTimeField(null=True, blank=True)

    points = models.IntegerField(default=FIRST_POINTS)
    provisional = models.BooleanField(default=True)
    # The rating after the latest public match, so that visitors learn nothing of other matches.
    public_points = models.IntegerField(null=True, blank=True)
    public_provisional = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "game"], name="rating_unique")]
        indexes = [
            models.Index(fields=["game", "provisional", "-points", "member"], name="rating_board"),
            models.Index(
                fields=["game", "public_provisional", "-public_points", "member"],
                condition=Q(public_points__isnull=False),
                name="rating_public_board",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.member} at {self.game}: {self.points}"
