"""Passwordless sign-in keys, requests for them, and alerts of new ways to sign in."""

from allauth.usersessions.models import UserSession
from django.db import models
from django.utils import timezone

from accounts.models.member import Member


class SignInKey(models.Model):
    """A single-use key that signs its member in, as a link, a QR code or a typed code."""

    class Source(models.TextChoices):
        DEVICE = "device"
        MAIL = "mail"
        STAFF = "staff"
        HOST = "host"
        NEW_GUEST = "new_guest"

    member = models.ForeignKey(Member, models.CASCADE, related_name="sign_in_keys")
    source = models.CharField(max_length=10, choices=Source.choices)
    # The code is derived from the seed and SECRET_KEY, so this table alone reveals no code.
    seed = models.CharField(max_length=32)
    hashed = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()
    # The staff or the host who have been shown it. It ends when one of them is no longer trusted.
    known_to = models.ManyToManyField(Member, related_name="known_keys")
    # A hash that identifies the browser which used it. Empty while it is unused.
    used_by = models.CharField(max_length=64, default="", db_default="")
    # The language that staff chose for its printed card. Empty if they chose none.
    language = models.CharField(max_length=10, default="", db_default="")

    def __str__(self) -> str:
        return f"A sign-in key for {self.member}"

    @property
    def card_language(self) -> str:
        return self.language or self.member.mail_language


class LinkRequest(models.Model):
    """A request to the staff for a sign-in link, from a member who cannot be emailed."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="link_request")
    asked_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.member} asks for a link"


class SignInAlert(models.Model):
    """A new way in to an account. Each of the member's devices shows it until it is dismissed."""

    class Kind(models.TextChoices):
        DEVICE = "device"
        PASSKEY = "passkey"
        TOKEN = "token"
        STAFF_LINK = "staff_link"
        HOST_LINK = "host_link"

    member = models.ForeignKey(Member, models.CASCADE, related_name="sign_in_alerts")
    kind = models.CharField(max_length=10, choices=Kind.choices)
    # A device's user agent, a passkey's name or a token's label.
    label = models.TextField(blank=True)
    # The new device, for as long as it is signed in.
    device = models.ForeignKey(UserSession, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"A new {self.kind} for {self.member}"
