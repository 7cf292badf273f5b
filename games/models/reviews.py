"""A member's judged decisions in a match, and the positions that they try again."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Member
from games.models.match import Match


class Review(models.Model):
    """The worker computes a review in slices. Only its member sees it."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="reviews", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="reviews")
    seat = models.PositiveSmallIntegerField()
    # When it joined the end of the worker's queue. None once it is done, or has failed.
    queued_at = models.DateTimeField(null=True, blank=True, default=timezone.now)
    failed = models.BooleanField(default=False)
    # The number of decisions to judge. None until the worker has counted them.
    decisions = models.PositiveIntegerField(null=True, blank=True)
    done = models.PositiveIntegerField(default=0)
    # games.bots.judging.lessons.Judged, in the order of play.
    judged = models.JSONField(default=list)

    class Meta:
        indexes = [
            models.Index(
                fields=["queued_at"], condition=Q(queued_at__isnull=False), name="review_queued"
            )
        ]
        constraints = [models.UniqueConstraint(fields=["match", "member"], name="review_unique")]

    def __str__(self) -> str:
        return f"Review of seat {self.seat} in {self.match_id}"

    @property
    def status(self) -> str:
        return "failed" if self.failed else "working" if self.queued_at else "done"


class Opening(models.Model):
    """Step 0 of a match that is tried again. With its Move and Talon rows, it rebuilds the rest."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="opening")
    # The step of the match `tried_from` at which its member had this position.
    step = models.PositiveIntegerField()
    # The rules' state, hidden cards included, and the events of the deal until then.
    state = models.JSONField()
    events = models.JSONField()

    def __str__(self) -> str:
        return f"Opening of {self.match_id}"
