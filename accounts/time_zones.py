"""The time zones that a member or the club can have."""

from functools import cache
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

REGIONS = [
    "Europe",
    "Africa",
    "America",
    "Antarctica",
    "Arctic",
    "Asia",
    "Atlantic",
    "Australia",
    "Indian",
    "Pacific",
]


@cache
def known_zones() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"} | {"UTC"})


def zone_or_utc(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except ZoneInfoNotFoundError:
        # A club restored on another machine may meet an older time zone database.
        return ZoneInfo("UTC")


def zone_choices(current: str) -> list[tuple[str, str | list[tuple[str, str]]]]:
    """Time zones by region. `current` is always included, as a browser may report an alias."""
    places: dict[str, list[tuple[str, str]]] = {region: [] for region in REGIONS}
    others = []
    for zone in sorted(known_zones() | {current}):
        region, _, place = zone.partition("/")
        if region in places:
            places[region].append((zone, place.replace("_", " ").replace("/", " / ")))
        elif zone in ("UTC", current):
            others.append((zone, zone))
    return [*others, *places.items()]
