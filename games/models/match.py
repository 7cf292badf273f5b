"""A match, its seats, and who is invited to them."""

import secrets
from typing import Any, Self

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Case, Q, Value, When
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Member
from games.rules import GAMES
from games.rules.contract import Game
from games.rules.fair_shuffle import commitment

# No look-alike characters, so that a link can be read aloud. An id has 59 bits, because anybody who
# knows a private table's id can join it.
ID_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"
ID_LENGTH = 12
LONGEST_CALL_URL = 1000
# Among a match's onlookers: a visitor or a screen.
ANYBODY = 0


def new_match_id() -> str:
    return "".join(secrets.choice(ID_LETTERS) for _letter in range(ID_LENGTH))


def new_seed() -> str:
    return secrets.token_hex(32)


class Status(models.TextChoices):
    OPEN = "open", _("Waiting for players")
    PLAYING = "playing", _("Being played")
    FINISHED = "finished", _("Finished")
    CANCELLED = "cancelled", _("Cancelled")


class Pace(models.TextChoices):
    LIVE = "live", _("Live")
    CORRESPONDENCE = "correspondence", _("Correspondence")


class Visibility(models.TextChoices):
    PUBLIC = "public", _("Public")
    MEMBERS = "members", _("Members only")
    PRIVATE = "private", _("Private")


class MatchManager(models.Manager["Match"]):
    def get_queryset(self) -> models.QuerySet["Match"]:
        # Lists do not need these columns. Leaving them unread keeps hidden cards from leaking.
        return super().get_queryset().defer("snapshot", "seat_states")


class Match(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_match_id)
    game = models.CharField(max_length=30)
    rules_version = models.PositiveSmallIntegerField(default=1)
    options = models.JSONField(default=dict)
    size = models.PositiveSmallIntegerField("seats")
    pace = models.CharField(max_length=20, choices=Pace.choices, default=Pace.LIVE)
    turn_seconds = models.PositiveIntegerField()
    # Whether the clock runs even if the match turns out to be one member against bots.
    practice_clock = models.BooleanField(default=False)
    # Turns never time out. At a friendly live table this means that there is no clock.
    remind_only = models.BooleanField(default=False)
    # Whether a full table waits to be started.
    host_starts = models.BooleanField(default=False, db_default=False)
    visibility = models.CharField(
        max_length=10, choices=Visibility.choices, default=Visibility.PUBLIC
    )
    # Whether lists showed its address before its host made it private.
    was_listed = models.BooleanField(default=False, db_default=False)
    rated = models.BooleanField(default=False)
    # None for a match that was made for given seats.
    host = models.ForeignKey(
        Member, models.PROTECT, null=True, blank=True, related_name="+", db_index=False
    )
    rematch_id = models.CharField(max_length=ID_LENGTH, blank=True)
    rematch_of_id = models.CharField(max_length=ID_LENGTH, blank=True)
    # The id of the first match of its night. That match gets it when the second is opened.
    night = models.CharField(max_length=ID_LENGTH, blank=True, default="", db_default="")
    # The players' own call. Only those who sit at the table may see it.
    call_url = models.CharField(max_length=LONGEST_CALL_URL, blank=True, default="", db_default="")
    # For "Try again": the match from which its Opening was taken. It has no result and no record.
    tried_from = models.CharField(max_length=ID_LENGTH, blank=True, default="", db_default="")
    # The seed is secret until the match is finished, as every shuffle is derived from it.
    seed = models.CharField(max_length=64, default=new_seed)
    # Set for a try at a daily deal or a duel. Such a match is private, and has the deal's seed.
    shared_deal = models.ForeignKey(
        "SharedDeal", models.PROTECT, null=True, blank=True, related_name="+", db_index=False
    )
    # Kept only for a match that could become a duel: who else has been shown it, and whether its
    # member asked for a hint. None for any other match.
    onlookers = ArrayField(models.BigIntegerField(), null=True, blank=True)
    hinted = models.BooleanField(default=False, db_default=False)

    status = models.CharField(max_length=10, choices=Status.choices, default=Status.OPEN)
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)

    step = models.PositiveIntegerField(default=0)
    revision = models.PositiveIntegerField(default=0)
    shuffles = models.PositiveIntegerField(default=0)
    # The rules' state, hidden cards included. It is a cache: Move and Talon rows rebuild it.
    snapshot = models.JSONField(null=True, blank=True)
    # The engine's Timing and SeatState, kept here so that a move is one row.
    timing = models.JSONField(default=dict)
    seat_states = models.JSONField(default=list)
    # The members whom the match waits for.
    awaited = ArrayField(models.BigIntegerField(), default=list)
    due_at = models.DateTimeField(null=True, blank=True)

    objects = MatchManager()
    stored_options: dict[str, Any]
    """The options as stored, without defaults added since, so that a record never changes."""

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(
                fields=["pace", "due_at"], condition=Q(due_at__isnull=False), name="match_due"
            ),
            models.Index(
                fields=["status", "-created_at"],
                condition=Q(status__in=["open", "playing"]),
                name="match_going",
            ),
            models.Index(
                fields=["-ended_at"], condition=Q(status="finished"), name="match_finished"
            ),
            models.Index(fields=["night"], condition=~Q(night=""), name="match_by_night"),
            # For history filters that match few rows, such as Stress by correspondence.
            models.Index(
                fields=["game", "pace", "-ended_at"],
                condition=Q(status="finished"),
                name="match_finished_by_kind",
            ),
            models.Index(
                fields=["visibility", "-ended_at"],
                condition=Q(status="finished"),
                name="match_finished_by_reach",
            ),
        ]
        constraints = [
            # Only tries at a shared deal repeat a seed. They stay in the index, to be found by it.
            models.UniqueConstraint(
                "seed",
                Case(When(shared_deal=None, then=Value("")), default="id"),
                name="match_seed_unique",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.rules.name} {self.id}"

    def get_absolute_url(self) -> str:
        return f"/matches/{self.id}/"

    @classmethod
    def from_db(cls, *args: Any, **kwargs: Any) -> Self:
        match = super().from_db(*args, **kwargs)
        if "options" in vars(match):  # Unless the query left it out.
            match.stored_options = match.options
            match.options = match.rules.with_defaults(match.options)
        return match

    @property
    def rules(self) -> Game[Any]:
        return GAMES[self.game]

    @property
    def commitment(self) -> str:
        return commitment(self.seed)


class Seat(models.Model):
    """A member or a bot at a table. Numbers are settled when the match starts."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    member = models.ForeignKey(
        Member, models.PROTECT, null=True, blank=True, related_name="seats", db_index=False
    )
    bot = models.CharField(max_length=20, blank=True)
    speed = models.CharField(max_length=20, blank=True)
    entropy = models.CharField(max_length=64, blank=True)

    # The revisions up to which the member has looked at the table, and read its chat.
    seen = models.PositiveIntegerField(default=0)
    chat_seen = models.PositiveIntegerField(default=0)

    # Copied from the match, so that one index finds a member's running matches and history.
    ended_at = models.DateTimeField(null=True, blank=True)
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    # Whether the stand-in made more than half of its moves, so that its member gets no points.
    stood_in = models.BooleanField(db_default=False, default=False)
    # The member's points after a rated match, and their change.
    rating = models.IntegerField(null=True, blank=True)
    rating_change = models.IntegerField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        indexes = [models.Index(fields=["member", "-ended_at"], name="seat_by_member")]
        constraints = [
            models.UniqueConstraint(
                fields=["match", "number"],
                name="seat_unique",
                deferrable=models.Deferrable.DEFERRED,
            ),
            models.UniqueConstraint(fields=["match", "member"], name="seat_one_for_each_member"),
            models.CheckConstraint(
                condition=Q(member__isnull=False, bot="") | Q(member__isnull=True) & ~Q(bot=""),
                name="seat_member_or_bot",
            ),
        ]

    def __str__(self) -> str:
        return f"Seat {self.number} of {self.match_id}"


class Invitation(models.Model):
    """An invitation is kept when answered or lapsed, so nobody is invited twice to one table."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="invitations", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="invitations")
    by = models.ForeignKey(Member, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    accepted = models.BooleanField(null=True, blank=True)
    # Whether a seat is kept for the member until they answer.
    keeps_seat = models.BooleanField(db_default=False)
    # The host took their seat away, and they stay out until a new invitation replaces this one.
    removed = models.BooleanField(db_default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "member"], name="invitation_unique")
        ]

    def __str__(self) -> str:
        return f"{self.member} to {self.match_id}"
