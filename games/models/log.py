"""What happened at a table. Move and Talon rows rebuild any moment of a match."""

from django.contrib.postgres.fields import ArrayField
from django.db import models

from accounts.models import Member
from games.models.match import Match


class Move(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="moves", db_index=False)
    # The match's step after this move. The first move has 1.
    step = models.PositiveIntegerField()
    revision = models.PositiveIntegerField()
    at = models.DateTimeField()
    # None for a move that the table makes itself.
    seat = models.PositiveSmallIntegerField(null=True, blank=True)
    # The move may name a hidden card: show `events` through games.rules.events.seen instead.
    move = models.CharField(max_length=40)
    events = models.JSONField(default=list)
    missed = models.BooleanField(default=False)
    stand_in = models.BooleanField(db_default=False, default=False)
    # Whether a standing order made it. This is private, as it would reveal the seat's orders.
    ordered = models.BooleanField(db_default=False, default=False)
    # The client's idempotency key for the move.
    key = models.CharField(max_length=100, blank=True)

    class Meta:
        ordering = ["step"]
        constraints = [
            models.UniqueConstraint(fields=["match", "step"], name="move_unique"),
            models.UniqueConstraint(
                fields=["key", "match", "seat"], condition=~models.Q(key=""), name="move_key_unique"
            ),
        ]

    def __str__(self) -> str:
        return f"Move {self.step} of {self.match_id}"


class Talon(models.Model):
    """The face-down order that one shuffle gave, top card first."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="talons", db_index=False)
    number = models.PositiveIntegerField()
    cards = models.CharField(max_length=160)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="talon_unique")]

    def __str__(self) -> str:
        return f"Shuffle {self.number} of {self.match_id}"


class TableEvent(models.Model):
    """Events that are not moves and came after move `step`. They are codes with facts, not text."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="events", db_index=False)
    step = models.PositiveIntegerField()
    revision = models.PositiveIntegerField()
    at = models.DateTimeField()
    events = models.JSONField(default=list)
    # The only seat that sees these events, or None if they are public.
    only_for = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["revision", "pk"]
        indexes = [models.Index(fields=["match", "revision"], name="event_by_match")]

    def __str__(self) -> str:
        return f"Event at step {self.step} of {self.match_id}"


class ChatLine(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="chat", db_index=False)
    revision = models.PositiveIntegerField()
    at = models.DateTimeField()
    member = models.ForeignKey(Member, models.CASCADE, related_name="chat_lines")
    text = models.TextField()
    # The players who had a block with the writer when the line was written.
    hidden_from = ArrayField(models.BigIntegerField(), default=list)

    class Meta:
        ordering = ["revision"]
        constraints = [models.UniqueConstraint(fields=["match", "revision"], name="chat_unique")]

    def __str__(self) -> str:
        return f"Chat {self.revision} of {self.match_id}"
