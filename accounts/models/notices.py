"""The outbox, and where push and chat messages go."""

from django.db import models
from django.utils import timezone

from accounts.models.member import Member


class Delivery(models.Model):
    """A row of the outbox: one message to one destination, and its delivery state."""

    class State(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        SKIPPED = "skipped"  # The member does not use this channel for it.
        BUNDLED = "bundled"  # Not sent, because an earlier turn notice covers it.
        WITHDRAWN = "withdrawn"
        EXPIRED = "expired"
        FAILED = "failed"

    key = models.CharField(max_length=200)
    topic = models.CharField(max_length=200)
    url = models.CharField(max_length=500)
    params = models.JSONField(default=dict)

    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    send_at = models.DateTimeField()
    expires_at = models.DateTimeField(null=True, blank=True)

    state = models.CharField(max_length=10, choices=State.choices, default=State.WAITING)
    # Starts as send_at; quiet hours, the digest and retries move it on.
    next_try_at = models.DateTimeField()
    attempts = models.PositiveSmallIntegerField(default=0)
    error = models.CharField(max_length=300, blank=True)
    # Only the operator can fix the error, and no mail has been sent since.
    host_fault = models.BooleanField(default=False, db_default=False)
    sent_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        abstract = True


class Notice(Delivery):
    """One message to one member on one channel. Its text is rendered when it is sent."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="notices")
    # One of accounts.notices.channels, or "account" for account mail.
    channel = models.CharField(max_length=10)
    kind = models.CharField(max_length=30)
    # The devices that have this push already, which a retry leaves out.
    devices_reached = models.JSONField(default=list, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key", "channel"], name="notice_unique")]
        indexes = [
            models.Index(
                fields=["channel", "next_try_at"],
                condition=models.Q(state="waiting"),
                name="notice_due",
            ),
            models.Index(
                fields=["member", "topic"],
                condition=models.Q(state="waiting"),
                name="notice_waiting",
            ),
            models.Index(
                fields=["id"], condition=models.Q(host_fault=True), name="notice_host_fault"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.key} by {self.channel}"


class ClubPost(Delivery):
    """One post to one address of the club's own channel."""

    # A hash of the address, which is a secret of the operator's.
    target = models.CharField(max_length=32)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key", "target"], name="club_post_unique")]

    def __str__(self) -> str:
        return f"{self.key} in the club's channel"


class ChatAddress(models.Model):
    """Where a member's notices go in a chat app."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="+")
    app = models.CharField(max_length=10)
    # Whoever has it can write to the member, so no page, log or download shows it.
    url = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"The chat app of {self.member}"


class NtfyDay(models.Model):
    """How much of an ntfy server's daily quota the club has used. The day is in UTC."""

    server = models.TextField()
    day = models.DateField()
    sent = models.PositiveIntegerField(default=0)
    # When the server said that the quota is spent, unless it has taken a message since.
    refused_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "server"], name="ntfy_day_unique")]

    def __str__(self) -> str:
        return f"{self.server} on {self.day}"


class SubscribedDevices(models.Manager["PushDevice"]):
    def get_queryset(self) -> models.QuerySet["PushDevice"]:
        return super().get_queryset().filter(lapsed=False)


class PushDevice(models.Model):
    """A browser's Web Push subscription. Each person on a shared device has a row for it."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="push_devices")
    endpoint = models.CharField(max_length=2000)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    created_at = models.DateTimeField(default=timezone.now)
    # The push service ended the subscription. The row is kept so that the browser resubscribes.
    lapsed = models.BooleanField(default=False, db_default=False)

    objects = SubscribedDevices()
    with_lapsed = models.Manager["PushDevice"]()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["endpoint", "member"], name="push_device_unique")
        ]

    def __str__(self) -> str:
        return f"A device of {self.member}"


class PushKey(models.Model):
    """The club's VAPID key. It is in the database so that every machine and backup has it."""

    private_pem = models.TextField()

    def __str__(self) -> str:
        return "The club's push key"
