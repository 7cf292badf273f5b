"""Short-lived records of requests: rate-limit counts, and responses to forms."""

from django.db import models
from django.utils import timezone


class LimitCount(models.Model):
    """A row of Django's database cache, in which allauth counts attempts."""

    cache_key = models.CharField(max_length=255, primary_key=True)
    value = models.TextField()
    expires = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.cache_key


class SentForm(models.Model):
    """A recently submitted form, and the response to it. See `accounts.resent_forms`."""

    key = models.CharField(max_length=64, primary_key=True)
    # Hashes of the browser's cookies, before and after it receives the response.
    browser_before = models.CharField(max_length=64)
    browser_after = models.CharField(max_length=64, default="")
    # Encrypted. Empty while the view is running.
    answer = models.TextField(default="")
    sent_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.key
