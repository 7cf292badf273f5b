"""The club's settings. The environment overrides the staff's choices, and those the defaults."""

import math
import time
from dataclasses import dataclass, field, fields
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import Error, transaction
from django.db.models.signals import pre_save
from django.dispatch import receiver

from accounts.models import Club, Member
from accounts.time_zones import zone_or_utc


@dataclass(frozen=True)
class ClubSettings:
    name: str
    welcome: str
    time_zone: str
    signup: str  # "open" or "invitation"
    guests: bool
    closed: bool

    @property
    def by_invitation(self) -> bool:
        return self.signup == "invitation"

    @property
    def zone(self) -> ZoneInfo:
        return zone_or_utc(self.time_zone)


KEYS = frozenset(setting.name for setting in fields(ClubSettings))


@dataclass(frozen=True)
class CachedClub:
    """The club's row and its reach, as this process last read it."""

    chosen: dict[str, Any] = field(default_factory=dict)
    upgraded: bool = False
    at: float = -math.inf
    is_on_the_internet: bool = False


# The strictest settings apply until the database has been read.
_reading = CachedClub({"signup": "invitation", "guests": False, "closed": True})


def club_settings() -> ClubSettings:
    """The settings in force. A process asks the database at most once a second."""
    if time.monotonic() - _reading.at >= settings.CLUB_REREAD_SECONDS:
        _reread()
    return last_club_settings()


def last_club_settings() -> ClubSettings:
    """The settings as last read. It makes no query, for the event loop and the move path."""
    reading = _reading
    given: dict[str, Any] = reading.chosen | settings.CLUB_FIXED
    signup = given.get("signup", "invitation" if reading.is_on_the_internet else settings.SIGNUP)
    return ClubSettings(
        name=given.get("name", settings.CLUB_NAME),
        welcome=given.get("welcome", ""),
        time_zone=given.get("time_zone", "UTC"),
        signup=signup,
        guests=given.get("guests", not (reading.upgraded and settings.SENDS_MAIL)),
        closed=given.get("closed", signup == "invitation" and not reading.upgraded),
    )


def change_settings(**changes: object) -> None:
    """Stores what staff chose. Other processes follow within a second."""
    if unknown := changes.keys() - KEYS:
        raise TypeError(f"The club has no setting {min(unknown)!r}.")
    with transaction.atomic():
        club = locked_club()
        club.chosen |= changes
        club.save(update_fields=["chosen"])
    _reread()


def locked_club() -> Club:
    return Club.objects.select_for_update().get_or_create(pk=1)[0]


@receiver(pre_save, sender=Member)
def _start_in_the_club_s_zone(instance: Member, **kwargs: Any) -> None:
    """A new member has the club's zone until their browser reports one, for their quiet hours."""
    if instance.pk is None and not instance.time_zone_known and instance.time_zone == "UTC":
        instance.time_zone = club_settings().time_zone


def _reread() -> None:
    global _reading
    try:
        chosen, upgraded = Club.objects.values_list("chosen", "upgraded").first() or ({}, False)
    except Error:
        # The error page for a database outage shows the club's name too.
        chosen, upgraded = _reading.chosen, _reading.upgraded
    is_public = settings.REACH.now(settings.CLUB_URL).is_public
    _reading = CachedClub(chosen, upgraded, time.monotonic(), is_public)
