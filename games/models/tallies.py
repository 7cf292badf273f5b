"""Totals over finished matches, stored so that no page has to count them.

They are derived from Match, Seat and Move, and `cardclub rebuild_ratings` rebuilds them.
"""

from datetime import date

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q

from accounts.models import Member
from games.models.match import Match, Visibility


class Result(models.Model):
    """One member's finished match, with all that their history can be filtered by."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="results", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="results", db_index=False)
    ended_at = models.DateTimeField()
    game = models.CharField(max_length=30)
    pace = models.CharField(max_length=20)
    visibility = models.CharField(max_length=10)
    won = models.BooleanField()
    # The ids of all the members at the table, this one included.
    players = ArrayField(models.BigIntegerField())
    rating = models.IntegerField(null=True, blank=True)
    rating_change = models.IntegerField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "member"], name="result_unique")]
        indexes = [
            # The index includes the filters' columns, so a filter that matches few rows reads only
            # the index.
            models.Index(
                fields=["member", "-ended_at", "-match"],
                include=["game", "pace", "visibility", "won", "players"],
                name="result_by_member",
            ),
            models.Index(
                fields=["member", "game", "-ended_at"],
                condition=Q(rating__isnull=False),
                name="result_rated",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.member} in {self.match_id}"


class Tally(models.Model):
    """One figure of a member at one game, such as `played`, over the matches of one audience."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="tallies", db_index=False)
    # `public`, `members`, or `private_audience` for each player of a private match.
    audience = models.CharField(max_length=30)
    game = models.CharField(max_length=30)
    figure = models.CharField(max_length=30)
    count = models.PositiveIntegerField()

    class Meta:
        verbose_name_plural = "tallies"
        constraints = [
            models.UniqueConstraint(
                fields=["member", "audience", "game", "figure"], name="tally_unique"
            )
        ]

    def __str__(self) -> str:
        return f"{self.member} at {self.game}: {self.count} {self.figure}"


def beat_figure(bot: str) -> str:
    """The tally of wins against this rung of the ladder."""
    return f"beat:{bot}"


def private_audience(member_id: int) -> str:
    return f"{Visibility.PRIVATE}:{member_id}"


class Score(models.Model):
    """A member's tournament-style points in a month or a year."""

    # Twice the least common multiple of 1 to 16, so that sums are exact for any opponent count.
    PARTS_OF_A_POINT = 2 * 720_720
    EVERY_GAME = ""

    # "2027" or "2027-03", in the club's time zone.
    period = models.CharField(max_length=7)
    game = models.CharField(max_length=30, blank=True)
    # Like Rivalry.reach, but private matches never count.
    reach = models.CharField(max_length=10, choices=Visibility.choices)
    member = models.ForeignKey(Member, models.CASCADE, related_name="scores")
    parts = models.PositiveBigIntegerField()
    played = models.PositiveIntegerField()
    firsts = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["period", "game", "reach", "member"], name="score_unique"
            )
        ]

    def __str__(self) -> str:
        return f"{self.member} in {self.period}"

    @property
    def points(self) -> float:
        return self.parts / self.PARTS_OF_A_POINT


def month_and_year(day: date) -> tuple[str, str]:
    """The two periods of a Score that a day lies in."""
    return f"{day:%Y-%m}", f"{day:%Y}"


class Rivalry(models.Model):
    """How often a member finished ahead of an opponent, and behind."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="rivalries", db_index=False)
    # Counts the matches of this visibility and of every more open one, so an index can rank them.
    reach = models.CharField(max_length=10, choices=Visibility.choices)
    opponent = models.ForeignKey(Member, models.CASCADE, related_name="+", db_index=False)
    played = models.PositiveIntegerField()
    ahead = models.PositiveIntegerField()
    behind = models.PositiveIntegerField()

    class Meta:
        verbose_name_plural = "rivalries"
        constraints = [
            models.UniqueConstraint(fields=["member", "reach", "opponent"], name="rivalry_unique")
        ]
        indexes = [
            models.Index(fields=["member", "reach", "-played", "opponent"], name="rivalry_closest")
        ]

    def __str__(self) -> str:
        return f"{self.member} against {self.opponent}"

    @property
    def level(self) -> int:
        return self.played - self.ahead - self.behind
