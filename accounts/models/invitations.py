"""A link that lets newcomers sign up where sign-up is by invitation."""

from django.db import models
from django.utils import timezone

from accounts.models.member import Member


class SignupLink(models.Model):
    inviter = models.ForeignKey(Member, models.CASCADE, related_name="signup_links")
    code = models.CharField(max_length=32, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"A sign-up link from {self.inviter}"
