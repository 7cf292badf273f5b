"""Ways in that need no password."""

from django.db import models
from django.utils import timezone

from accounts.models.member import Member


class SignInKey(models.Model):
    """Signs its member in once, as a link, a QR code or a typed code."""

    class Source(models.TextChoices):
        DEVICE = "device"
        MAIL = "mail"
        STAFF = "staff"

    member = models.ForeignKey(Member, models.CASCADE, related_name="sign_in_keys")
    source = models.CharField(max_length=10, choices=Source.choices)
    # The code follows from the seed and the club's secret key, so the table alone gives none.
    seed = models.CharField(max_length=32)
    hashed = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"A sign-in key for {self.member}"


class LinkRequest(models.Model):
    """A member whom no mail can reach has asked the staff for a sign-in link."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="link_request")
    asked_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.member} asks for a link"
