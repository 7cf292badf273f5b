"""The settings that staff choose in the browser, for which an environment variable wins."""

from zoneinfo import available_timezones

from django.core.exceptions import ImproperlyConfigured

from cardclub.environment import switch, text
from cardclub.settings.accounts import SIGNUP
from cardclub.settings.base import CLUB_NAME


def _zone(name: str) -> str:
    given = text(name)
    if not given:
        return ""
    for zone in available_timezones():
        if zone.lower() == given.lower():
            return zone
    raise ImproperlyConfigured(
        f"{name} must be a time zone, such as Europe/Stockholm, not {given!r}."
    )


CLUB_VARIABLES = {
    "name": "CARDCLUB_NAME",
    "welcome": "CARDCLUB_WELCOME",
    "time_zone": "CARDCLUB_TIME_ZONE",
    "signup": "CARDCLUB_SIGNUP",
    "guests": "CARDCLUB_GUESTS",
    "closed": "CARDCLUB_CLOSED",
}
_given = {
    "name": CLUB_NAME,
    "welcome": text("CARDCLUB_WELCOME"),
    "time_zone": _zone("CARDCLUB_TIME_ZONE"),
    "signup": SIGNUP,
    "guests": switch("CARDCLUB_GUESTS"),
    "closed": switch("CARDCLUB_CLOSED"),
}
CLUB_FIXED = {key: value for key, value in _given.items() if text(CLUB_VARIABLES[key])}

# How long a process goes on with what it last read from the database.
CLUB_REREAD_SECONDS = 1.0
