"""A member, and what belongs to one member alone."""

from datetime import datetime, time
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models, transaction
from django.utils import timezone
from django.utils.translation import gettext

from accounts.faces import face_of
from accounts.mailboxes import kept_spelling, spellings
from accounts.names import Folded, tidy_name
from accounts.time_zones import zone_or_utc


class MemberManager(BaseUserManager["Member"]):
    def named(self, text: str) -> models.QuerySet["Member"]:
        """The member with this name, however it is capitalised, spaced or encoded."""
        name = tidy_name(text)
        if not name.isprintable():
            return self.none()
        return self.alias(folded=Folded("name")).filter(folded=Folded(models.Value(name)))

    def with_address(self, address: str) -> models.QuerySet["Member"]:
        """The member with this tidied address. Those who have none are never found by it.

        Two stored members may share a mailbox, one under each of its spellings.
        """
        return self.filter(email__in=spellings(address)) if address else self.none()

    def known_as(self, login: str) -> models.QuerySet["Member"]:
        """The members with this tidied name or address, most recently seen first."""
        found = self.with_address(login) if "@" in login else self.named(login)
        seen = models.F("last_seen_at").desc(nulls_last=True)
        return found.filter(deleted_at=None).order_by(seen, "pk")

    def joined(self) -> models.QuerySet["Member"]:
        """All members except sign-ups that have neither signed in nor confirmed their address."""
        confirmed = EmailAddress.objects.filter(user=models.OuterRef("pk"), verified=True)
        needs_none = models.Q(email="") | models.Q(is_demo=True)
        return self.filter(
            models.Q(last_login__isnull=False) | needs_none | models.Exists(confirmed)
        )

    def lock(self, *ids: int | None) -> dict[int, "Member"]:
        """Locks these members until the transaction ends, and returns their current rows by id.

        Changing a member and seating one both take this lock, so they are serialised.
        Lock members first, all in one call, and matches after them.
        """
        # Without no_key, every move that queues a notice for one of them would wait.
        locked = self.select_for_update(no_key=True).filter(pk__in=filter(None, ids)).order_by("pk")
        return {member.pk: member for member in locked}

    def get_by_natural_key(self, username: str | None) -> "Member":
        return self.exclude(email="").get(email=kept_spelling((username or "").strip().lower()))

    def create_user(
        self, name: str, email: str = "", password: str | None = None, **fields: Any
    ) -> "Member":
        """Creates a member whose address counts as verified. Sign-up therefore does not use it."""
        address = kept_spelling(email.strip().lower())
        member = self.model(name=tidy_name(name), email=address, **fields)
        member.set_password(password)
        with transaction.atomic():
            member.save()
            if member.email:
                EmailAddress.objects.create(
                    user=member, email=member.email, primary=True, verified=True
                )
        return member

    def create_superuser(self, name: str, email: str, password: str | None = None) -> "Member":
        return self.create_user(name, email, password, is_staff=True)


class Member(AbstractBaseUser):
    name = models.CharField(max_length=60)
    # Empty for a member who has no address.
    email = models.EmailField(blank=True)
    joined_at = models.DateTimeField(default=timezone.now)
    invited_by = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    last_seen_at = models.DateTimeField(null=True, blank=True, db_index=True)
    is_active = models.BooleanField(default=True)
    is_staff = models.BooleanField("staff", default=False)
    is_demo = models.BooleanField("demo", default=False)
    # A member with only a name, and no way to sign in but the browser that they came in.
    is_guest = models.BooleanField("guest", default=False)
    # For a guest only: `network_of` the address that they came in from, whose limits they share.
    network = models.CharField(max_length=16, blank=True, default="", db_default="", db_index=True)
    deleted_at = models.DateTimeField(null=True, blank=True)
    # Incrementing it ends all of the member's sessions.
    session_generation = models.PositiveIntegerField(default=0)
    # Incrementing it ends the addresses of the member's calendars.
    calendar_generation = models.PositiveIntegerField(default=0, db_default=0)
    # Whether an app has fetched one of the current addresses.
    has_calendar_app = models.BooleanField(default=False, db_default=False)

    # Empty means the browser's language. The last one used is remembered, for mail.
    language = models.CharField(max_length=10, blank=True)
    browser_language = models.CharField(max_length=10, blank=True)
    confirm_moves = models.BooleanField(default=True)
    confirm_challenges = models.BooleanField(default=False)
    four_colours = models.BooleanField(default=False)
    sounds = models.BooleanField(default=True)
    read_aloud = models.BooleanField(default=False)
    # In percent of the browser's own size.
    text_size = models.PositiveSmallIntegerField(default=100)
    # Empty until the member picks one. `face` is the one to show.
    picked_face = models.CharField(max_length=20, blank=True)

    time_zone = models.CharField(max_length=64, default="UTC")
    time_zone_known = models.BooleanField(default=False)
    # Equal times mean no quiet hours.
    quiet_from = models.TimeField(default=time(23))
    quiet_until = models.TimeField(default=time(8))
    away_until = models.DateTimeField(null=True, blank=True)

    # "channel:kind" for each notice turned off, so that a new kind starts out on.
    muted_notices = models.JSONField(default=list, blank=True)
    daily_digest = models.BooleanField(default=False)
    # Set by a turn mail and cleared by the next visit; no other turn mail goes in between.
    turn_mailed_at = models.DateTimeField(null=True, blank=True)
    # The same for the member's chat app.
    turn_posted_at = models.DateTimeField(null=True, blank=True)

    # True for one request, on a shared device where they have yet to show who they are.
    lacks_proof = False

    objects: ClassVar[MemberManager] = MemberManager()

    USERNAME_FIELD = "email"
    EMAIL_FIELD = "email"
    REQUIRED_FIELDS = ["name"]

    class Meta:
        constraints = [
            models.UniqueConstraint(Folded("name"), name="member_name_unique"),
            models.UniqueConstraint(
                fields=["email"], condition=~models.Q(email=""), name="member_address_unique"
            ),
        ]

    def __str__(self) -> str:
        return self.display_name

    @property
    def display_name(self) -> str:
        return gettext("Former member") if self.deleted_at else self.name

    @property
    def has_staff_powers(self) -> bool:
        return self.is_staff and not self.lacks_proof

    @property
    def face(self) -> str | None:
        return None if self.deleted_at else face_of(self.pk, self.picked_face)

    @property
    def zone(self) -> ZoneInfo:
        return zone_or_utc(self.time_zone)

    @property
    def mail_language(self) -> str:
        return self.language or self.browser_language or settings.LANGUAGE_CODE

    def is_away(self, now: datetime) -> bool:
        return self.away_until is not None and now < self.away_until

    def get_short_name(self) -> str:
        return self.display_name

    def _get_session_auth_hash(self, secret: str | None = None) -> str:
        # Django's own hash until the first raise, as stored sessions may hold that one.
        signed: str = super()._get_session_auth_hash(secret)  # type: ignore[misc]
        return f"{signed}:{self.session_generation}" if self.session_generation else signed


class AwayPeriod(models.Model):
    """Away time taken, kept to count against the yearly allowance."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="away_periods")
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.starts_at:%Y-%m-%d} to {self.ends_at:%Y-%m-%d}"


class ApiToken(models.Model):
    member = models.ForeignKey(Member, models.CASCADE, related_name="api_tokens")
    label = models.CharField(max_length=60)
    hashed = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.label
