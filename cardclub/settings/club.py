"""The settings that staff choose in the browser, for which an environment variable wins."""

from zoneinfo import available_timezones

from django.core.exceptions import ImproperlyConfigured

from cardclub.environment import text
from cardclub.settings.accounts import SIGNUP
from cardclub.settings.base import CLUB_NAME

_SWITCH = dict.fromkeys(("1", "true", "yes", "on"), True)
_SWITCH |= dict.fromkeys(("0", "false", "no", "off"), False)


def _switch(name: str) -> bool | None:
    given = text(name)
    if given and given.lower() not in _SWITCH:
        raise ImproperlyConfigured(f"{name} must be on or off, not {given!r}.")
    return _SWITCH.get(given.lower())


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
    "guests": _switch("CARDCLUB_GUESTS"),
    "closed": _switch("CARDCLUB_CLOSED"),
}
CLUB_FIXED = {key: value for key, value in _given.items() if text(CLUB_VARIABLES[key])}

# How long a process goes on with what it last read from the database.
CLUB_REREAD_SECONDS = 1.0
