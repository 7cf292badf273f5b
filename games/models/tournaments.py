"""Evenings and leagues: who is in them, their rounds, and the matches of each round."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import Member
from accounts.time_zones import zone_or_utc
from games.models.match import ID_LENGTH, LONGEST_CALL_URL, Match, Visibility, new_match_id

CHECK_IN_OPENS = timedelta(hours=1)
WEEK = timedelta(days=7)


class Series(models.Model):
    """A weekly evening. Each week is a tournament that is made from this."""

    NOT_IN_PLAN = ("starts_at", "weekly")

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_match_id)
    organiser = models.ForeignKey(Member, models.PROTECT, related_name="series")
    # The fields of `games.tournaments.plan.Plan`. A new one needs a default.
    plan = models.JSONField()
    # The day of the next week that is yet to be made, which gives the weekday.
    next_day = models.DateField()
    hour = models.TimeField()
    time_zone = models.CharField(max_length=64)
    is_going = models.BooleanField(default=True)
    # How many weeks running nobody came to.
    empty_weeks = models.PositiveSmallIntegerField(default=0)
    revision = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return str(self.plan["name"])

    @property
    def zone(self) -> ZoneInfo:
        return zone_or_utc(self.time_zone)

    @property
    def weekday(self) -> int:
        """From 1 for Monday to 7 for Sunday."""
        return self.next_day.isoweekday()

    def start_on(self, day: date) -> datetime:
        return datetime.combine(day, self.hour, self.zone).astimezone(UTC)

    def revise(self) -> None:
        self.revision += 1
        self.save()


class Regular(models.Model):
    """A member who is invited to each week of a series."""

    series = models.ForeignKey(Series, models.CASCADE, related_name="regulars", db_index=False)
    member = models.ForeignKey(Member, models.PROTECT, related_name="regular_in")
    # They have asked not to be invited, which only they can take back.
    has_left = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["series", "member"], name="regular_unique")]

    def __str__(self) -> str:
        return f"{self.member} in {self.series_id}"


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
    description = models.TextField(blank=True, default="")
    call_url = models.CharField(max_length=LONGEST_CALL_URL, blank=True, default="")
    kind = models.CharField(max_length=10, choices=Kind.choices)
    organiser = models.ForeignKey(Member, models.PROTECT, related_name="organised")
    visibility = models.CharField(
        max_length=10, choices=Visibility.choices, default=Visibility.PUBLIC
    )
    # Lists showed its address before it was made private.
    was_listed = models.BooleanField(default=False)
    rated = models.BooleanField(default=False)
    # The rounds cycle through these games.
    games = ArrayField(models.CharField(max_length=30))
    # The house rules of each game, by its key.
    options = models.JSONField(default=dict)
    table_size = models.PositiveSmallIntegerField()
    # The number of rounds before the final.
    round_count = models.PositiveSmallIntegerField()
    final = models.BooleanField(default=False)
    # None gives each game its usual time.
    turn_seconds = models.PositiveIntegerField(null=True, blank=True)
    # A friendly evening's turns have no limit.
    no_clock = models.BooleanField(default=False)
    # An evening's break, or the time from the start of one league round to the next.
    gap_seconds = models.PositiveIntegerField()
    # How long a round of an evening may take.
    round_seconds = models.PositiveIntegerField(null=True, blank=True)
    # The zone on whose clock its days are counted.
    time_zone = models.CharField(max_length=64, default="UTC")
    series = models.ForeignKey(Series, models.PROTECT, null=True, blank=True, related_name="weeks")
    # The day of its series that it was made for. Moving this week alone does not change it.
    day = models.DateField(null=True, blank=True)
    # Last week's evening, or last season. The unique key prevents a second successor.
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
    # Since when its next step has failed.
    stuck_since = models.DateTimeField(null=True, blank=True)
    # When its organiser last started a round before its time.
    hurried_at = models.DateTimeField(null=True, blank=True)
    # Stored standings in which neither a final nor a removal changed anybody's place.
    by_points_alone = models.BooleanField(default=False, db_default=False)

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
    def is_open_to_guests(self) -> bool:
        return not self.rated and self.visibility != Visibility.MEMBERS

    @property
    def has_secret_address(self) -> bool:
        return self.visibility == Visibility.PRIVATE and not self.was_listed

    @property
    def weekly(self) -> bool:
        return self.series is not None and self.series.is_going

    @property
    def zone(self) -> ZoneInfo:
        return zone_or_utc(self.time_zone)

    @property
    def owner_of_help(self) -> dict[str, str]:
        """The fields of its GivenHelp rows. A series keeps them from week to week."""
        return {"series_id": self.series_id} if self.series_id else {"tournament_id": self.pk}

    @property
    def last_round(self) -> int:
        return self.round_count + self.final

    @property
    def dated_at(self) -> datetime | None:
        """The date that it is known by: its start, or the day on which a league was decided."""
        decided = self.status == self.Status.FINISHED and not self.is_evening
        return self.ended_at if decided else self.starts_at

    def game_of(self, round_number: int) -> str:
        return self.games[(round_number - 1) % len(self.games)]

    def gaps_after(self, moment: datetime, count: int = 1) -> datetime:
        """So many gaps later. Whole days are counted on the local clock."""
        gap = timedelta(seconds=self.gap_seconds)
        if not count or gap % timedelta(days=1):
            return moment + count * gap
        local = moment.astimezone(self.zone)
        if self.starts_at:
            # A round that summer time pushed an hour on must not take the later ones along.
            hour = self.starts_at.astimezone(self.zone).time()
            usual = datetime.combine(local.date(), hour, self.zone)
            local = usual if usual.astimezone(UTC) == moment else local
        return (local + count * gap).astimezone(UTC)

    def check_in_is_open(self, now: datetime) -> bool:
        near = self.starts_at is None or now >= self.starts_at - CHECK_IN_OPENS
        return self.is_evening and near and not self.is_over

    def check_in_counts(self, made_at: datetime | None, now: datetime) -> bool:
        """An evening with no time may wait for days, so a check-in to it lapses."""
        return made_at is not None and (bool(self.starts_at) or now - made_at < CHECK_IN_OPENS)

    def is_run_by(self, member: object) -> bool:
        if not isinstance(member, Member):
            return False
        return member.has_staff_powers or member.pk == self.organiser_id


class Entrant(models.Model):
    class State(models.TextChoices):
        INVITED = "invited"
        DECLINED = "declined"
        ENTERED = "entered"
        LEFT = "left"
        REMOVED = "removed"

    class News(models.TextChoices):
        ENTERED = "entered"
        MOVED = "moved"
        CANCELLED = "cancelled"

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entrants", db_index=False
    )
    member = models.ForeignKey(Member, models.PROTECT, related_name="entries")
    state = models.CharField(max_length=10, choices=State.choices, default=State.ENTERED)
    joined_at = models.DateTimeField(default=timezone.now)
    # Cleared when the member says yes. So if they are entered and have it, the organiser did that.
    invited_at = models.DateTimeField(null=True, blank=True)
    # None if a series or a new season invited them, or nobody did.
    invited_by = models.ForeignKey(
        Member, models.PROTECT, null=True, blank=True, related_name="invitations_to_tournaments"
    )
    checked_in_at = models.DateTimeField(null=True, blank=True)
    # What the lobby tells the member until they dismiss it.
    news = models.CharField(max_length=10, choices=News.choices, blank=True, db_default="")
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


class GivenHelp(models.Model):
    """A player's help in a friendly tournament, or in every week of a series."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="help")
    series = models.ForeignKey(Series, models.CASCADE, null=True, related_name="help")
    member = models.ForeignKey(Member, models.PROTECT, related_name="help_in_tournaments")
    # Which of a game's head starts, counted from the smallest. 0 is none.
    size = models.PositiveSmallIntegerField(default=0)
    hints = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Help for {self.member}"


class Round(models.Model):
    """A round is made in one transaction with all its matches."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="rounds", db_index=False
    )
    number = models.PositiveSmallIntegerField()
    game = models.CharField(max_length=30)
    is_final = models.BooleanField(default=False)
    started_at = models.DateTimeField(default=timezone.now)
    # When its last match was seen to have ended.
    ended_at = models.DateTimeField(null=True, blank=True)
    # The sum of the results up to this round, once all of them are in: `Overview.sum_up`.
    totals = models.JSONField(null=True, blank=True)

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
