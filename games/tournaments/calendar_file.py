"""A tournament as an iCalendar file: an evening is one event, and a league one for each round."""

from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

from django.utils import timezone
from django.utils.translation import gettext

from accounts.links import club_link
from games.models import Tournament
from games.tournaments.length import expected_seconds
from games.tournaments.overview import Overview
from games.tournaments.plan import Plan

ALARM_BEFORE = timedelta(minutes=15)
SHORTEST_EVENT = timedelta(minutes=15)


def calendar_file(tournament: Tournament) -> bytes:
    # Imported here, as few requests need it and every process would pay for it.
    from icalendar import Alarm, Calendar, Event

    link = club_link(tournament.get_absolute_url())
    calendar = Calendar({"prodid": "-//Card Club//EN", "version": "2.0"})
    for number, (title, start, length) in enumerate(_events(tournament), 1):
        event = Event()
        event.add("uid", f"{tournament.pk}-{number}@{urlsplit(link).hostname}")
        event.add("sequence", tournament.revision)
        event.add("dtstamp", timezone.now())
        event.add("dtstart", start.astimezone(UTC))
        event.add("dtend", (start + length).astimezone(UTC))
        event.add("summary", title)
        event.add("description", link)
        event.add("url", link)
        if tournament.status == Tournament.Status.CANCELLED:
            event.add("status", "CANCELLED")
        elif tournament.is_evening:
            alarm = Alarm()
            alarm.add("action", "DISPLAY")
            alarm.add("description", title)
            alarm.add("trigger", -ALARM_BEFORE)
            event.add_component(alarm)
        calendar.add_component(event)
    return bytes(calendar.to_ical())


def _events(tournament: Tournament) -> list[tuple[str, datetime, timedelta]]:
    if tournament.starts_at is None:
        return []
    if tournament.is_evening:
        length = timedelta(seconds=expected_seconds(Plan.of(tournament)))
        return [(tournament.name, tournament.starts_at, max(length, SHORTEST_EVENT))]
    overview = Overview(tournament)
    starts: list[datetime | None] = [each.started_at for each in overview.rounds]
    starts += [overview.start_of(n) for n in range(len(starts) + 1, tournament.last_round + 1)]
    title = gettext("%(name)s, round %(round)d")
    return [
        (title % {"name": tournament.name, "round": number}, start, SHORTEST_EVENT)
        for number, start in enumerate(starts, 1)
        if start
    ]
