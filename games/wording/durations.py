"""Lengths of time in words."""

from django.utils.translation import ngettext

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR


def duration(seconds: int) -> str:
    """The exact duration, in the largest unit that divides it."""
    if seconds % DAY == 0:
        count = seconds // DAY
        words = ngettext("%(count)d day", "%(count)d days", count)
    elif seconds % HOUR == 0:
        count = seconds // HOUR
        words = ngettext("%(count)d hour", "%(count)d hours", count)
    elif seconds % MINUTE == 0:
        count = seconds // MINUTE
        words = ngettext("%(count)d minute", "%(count)d minutes", count)
    else:
        count = seconds
        words = ngettext("%(count)d second", "%(count)d seconds", count)
    return words % {"count": count}


def rough_duration(seconds: float) -> str:
    """The duration rounded to whole days, hours or minutes."""
    unit = next((unit for unit in (DAY, HOUR) if seconds >= 1.5 * unit), MINUTE)
    return duration(max(1, round(seconds / unit)) * unit)
