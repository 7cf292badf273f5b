"""A tournament as an iCalendar file, which a calendar app can subscribe to.

An evening is one event, and a league one for each round. A week of a series gives the whole series:
an event for each week that has been made, and one repeating event for the weeks to come.
"""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext

from accounts.links import club_link, club_reach
from accounts.models import Member
from games.models import Entrant, Series, Tournament, Visibility
from games.tournaments.length import expected_seconds
from games.tournaments.overview import Overview
from games.tournaments.plan import Plan

ALARM_BEFORE = timedelta(minutes=15)
SHORTEST_EVENT = timedelta(minutes=15)
REFRESH_EVERY = timedelta(hours=1)
MOST_WEEKS = 60


class CalendarEvent(NamedTuple):
    uid: str
    sequence: int
    title: str
    start: datetime
    length: timedelta
    path: str
    description: str
    cancelled: bool
    alarm: bool = False
    weekly: bool = False


def calendar_path(tournament: Tournament, member: Member | None) -> str:
    """A calendar app sends no cookie, so a member's address has a key that shows it is theirs."""
    path = f"{tournament.get_absolute_url()}calendar.ics"
    if member is None:
        return path
    return f"{path}?{urlencode({'key': f'{member.pk}-{_signature(tournament.pk, member)}'})}"


def subscriber(tournament_id: str, key: str) -> Member | None:
    member_id, _, signature = key.partition("-")
    if not re.fullmatch("[0-9]{1,18}", member_id):
        return None
    member = Member.objects.filter(pk=int(member_id), is_active=True).first()
    if member and constant_time_compare(signature, _signature(tournament_id, member)):
        return member
    return None


def calendar_file(tournament: Tournament, reader: Member | None) -> bytes:
    # Imported here, as few requests need it and every process would pay for it.
    from icalendar import Alarm, Calendar, Event

    calendar = Calendar({"prodid": "-//Card Club//EN", "version": "2.0"})
    series = tournament.series
    entries = list(_of_series(series, tournament, reader) if series else _of_one(tournament))
    calendar.add("x-wr-calname", tournament.name)
    calendar.add("refresh-interval", REFRESH_EVERY, parameters={"value": "DURATION"})
    calendar.add("x-published-ttl", "PT1H")
    for entry in entries:
        link, event = club_link(entry.path), Event()
        start = entry.start if entry.weekly else entry.start.astimezone(UTC)
        event.add("uid", f"{entry.uid}@{urlsplit(link).hostname}")
        event.add("sequence", entry.sequence)
        event.add("dtstamp", timezone.now())
        event.add("dtstart", start)
        event.add("dtend", start + entry.length)
        event.add("summary", entry.title)
        if entry.weekly:
            event.add("rrule", {"freq": "weekly"})
        lines = [entry.description]
        if club_reach().links_work:
            lines.append(link)
            event.add("url", link)
        if any(lines):
            event.add("description", "\n\n".join(filter(None, lines)))
        if entry.cancelled:
            event.add("status", "CANCELLED")
        elif entry.alarm:
            alarm = Alarm()
            alarm.add("action", "DISPLAY")
            alarm.add("description", entry.title)
            alarm.add("trigger", -ALARM_BEFORE)
            event.add_component(alarm)
        calendar.add_component(event)
    today = timezone.now().date()
    calendar.add_missing_timezones(today - timedelta(days=366), today + timedelta(days=3660))
    return bytes(calendar.to_ical())


def _of_series(series: Series, asked: Tournament, reader: Member | None) -> Iterator[CalendarEvent]:
    """A private week's address gives access to it, so it is listed only for those who have that."""
    seen = {Visibility.PUBLIC.value, asked.visibility}
    own = Q(pk__in=[])
    if reader:
        entries = reader.entries.exclude(state=Entrant.State.REMOVED)
        own = Q(organiser=reader) | Q(pk__in=entries.values("tournament"))
        if not reader.is_guest:
            seen.add(Visibility.MEMBERS)
    weeks = list(series.weeks.filter(Q(visibility__in=seen) | own).order_by("-day")[:MOST_WEEKS])
    for week in reversed(weeks):
        yield from _of_one(week)
    plan = Plan(**series.plan)
    if weeks and (plan.visibility in seen or weeks[0].visibility == plan.visibility):
        yield CalendarEvent(
            f"series-{series.pk}",
            series.revision,
            plan.name,
            series.start_on(series.next_day).astimezone(series.zone),
            _length(plan),
            weeks[0].get_absolute_url(),
            plan.description,
            cancelled=not series.is_going,
            alarm=True,
            weekly=True,
        )


def _of_one(tournament: Tournament) -> Iterator[CalendarEvent]:
    if tournament.starts_at is None:
        return
    entry = CalendarEvent(
        f"{tournament.pk}-1",
        tournament.revision,
        tournament.name,
        tournament.starts_at,
        SHORTEST_EVENT,
        tournament.get_absolute_url(),
        tournament.description,
        cancelled=tournament.status == Tournament.Status.CANCELLED,
    )
    if tournament.is_evening:
        yield entry._replace(length=_length(Plan.of(tournament)), alarm=True)
        return
    overview = Overview(tournament)
    starts = [each.started_at for each in overview.rounds]
    for number in range(1, tournament.last_round + 1):
        made = number <= len(starts)
        # A round that has lost its date stays, as cancelled, so that an app takes it out.
        due = starts[number - 1] if made else overview.start_of(number)
        title = gettext("%(name)s, round %(round)d") % {"name": tournament.name, "round": number}
        yield entry._replace(
            uid=f"{tournament.pk}-{number}",
            title=title,
            start=due or tournament.gaps_after(tournament.starts_at, number - 1),
            cancelled=entry.cancelled or due is None,
        )


def _length(plan: Plan) -> timedelta:
    return max(timedelta(seconds=round(expected_seconds(plan))), SHORTEST_EVENT)


def _signature(tournament_id: str, member: Member) -> str:
    signed = f"{tournament_id.lower()} {member.pk} {member.calendar_generation}"
    return salted_hmac(__name__, signed, algorithm="sha256").hexdigest()[:24]
