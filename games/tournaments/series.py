"""A weekly evening: its plan, its regulars, and the making of each week from them.

Call these inside `lifecycle.changing`, which locks a week's series too.
"""

from collections.abc import Callable
from dataclasses import asdict, replace
from datetime import timedelta
from typing import Any

from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts.models import Member
from games.models import Entrant, GivenHelp, Regular, Series, Tournament
from games.models.tournaments import WEEK
from games.tournaments import invitations, notices
from games.tournaments.lifecycle import changing, found
from games.tournaments.plan import Plan

Status, State = Tournament.Status, Entrant.State

# A week that is put off by more than this no longer keeps the next from being made.
LONGEST_DELAY = timedelta(days=4)
# A series stops after so many weeks running that too few came to. Calling one off is not that.
MOST_EMPTY_WEEKS = 4
# What can be changed for every week by itself. The rules depend on each other, so they go together.
SEPARATE = ("name", "description", "call_url")


def begin(week: Tournament, stopped: Series | None = None) -> None:
    """Makes this the first week of a new series, or of a stopped one, which keeps its regulars."""
    series = stopped or Series(time_zone=week.time_zone)
    series.organiser, series.is_going, series.empty_weeks = week.organiser, True, 0
    series.plan = _stored(Plan.of(week))
    _follow_time_of(week, series)
    series.revise()
    week.series = series
    GivenHelp.objects.filter(series=series, member__in=week.help.values("member")).delete()
    week.help.update(tournament=None, series=series)
    week.save(update_fields=["series", "day"])
    for entrant in week.entrants.filter(state__in=[State.ENTERED, State.INVITED]):
        add_regular(week, entrant.member_id)
    invitations.ask(week, _regulars(series))


def stop(week: Tournament) -> None:
    """No more weeks are made. Those that have been made stay."""
    if series := week.series:
        series.is_going = False
        series.revise()


def go_on(week: Tournament, *, nobody_came: bool = False) -> None:
    """Makes the next week if none is planned, now that this one starts, is off, or is put off."""
    series = week.series
    if series is None or not series.is_going:
        return
    if nobody_came:
        series.empty_weeks += 1
    elif week.status == Status.RUNNING:
        series.empty_weeks = 0
    series.is_going = series.empty_weeks < MOST_EMPTY_WEEKS
    planned = series.weeks.filter(status=Status.PLANNED).exclude(pk=week.pk)
    if series.is_going and not any(not is_put_off(each) for each in planned):
        _make_week(series)
    if not series.is_going:
        notices.tell(week, week.organiser_id, notices.TournamentNotice.CHANGED, cancelled=True)
    series.revise()


def is_put_off(week: Tournament) -> bool:
    if not (week.series and week.day):
        return False
    return not week.starts_at or week.starts_at > week.series.start_on(week.day) + LONGEST_DELAY


def change(week: Tournament, before: Plan, replan: Callable[[Tournament, Plan], None]) -> None:
    """Gives the series what was just changed in this week, or all of it if nothing was.

    `replan` is called for each later week that is already planned.
    """
    series = week.series
    assert series is not None and week.day is not None
    old, new = _stored(before), _stored(Plan.of(week))
    moved = before.starts_at != week.starts_at
    if old == new and not moved:
        changes, moved = new, True
    else:
        rules = new.keys() - SEPARATE
        names = {name for name in new if new[name] != old[name]}
        changes = {name: new[name] for name in (names | rules if names & rules else names)}
    later = list(series.weeks.filter(day__gt=week.day).order_by("day"))
    series.plan |= changes
    if moved:
        day, next_day = week.day, series.next_day
        _follow_time_of(week, series)
        shift = week.day - day
        series.next_day = next_day + shift
        for each in later:
            Tournament.objects.filter(pk=each.pk).update(day=each.day and each.day + shift)
    series.revise()
    for pk in [each.pk for each in later if each.status == Status.PLANNED]:
        with changing(pk) as each:
            starts_at = series.start_on(each.day) if moved and each.day else each.starts_at
            replan(each, replace(Plan.of(each), **changes, starts_at=starts_at))


def add_regular(week: Tournament, member_id: int) -> None:
    """Makes the member a regular, and invites them to any later week that is already planned."""
    if week.series_id is None:
        return
    Regular.objects.update_or_create(
        series_id=week.series_id, member_id=member_id, defaults={"has_left": False}
    )
    for pk in _other_weeks(week, member_id, entered=False):
        with changing(pk) as later:
            invitations.ask(later, [member_id])


def drop_regular(week: Tournament, member_id: int, *, by_choice: bool) -> None:
    """Ends the member's invitations. Only they can undo it if it was their own choice."""
    if week.series_id is None:
        return
    regular = Regular.objects.filter(series=week.series_id, member=member_id)
    if by_choice:
        regular.update(has_left=True)
    else:
        regular.filter(has_left=False).delete()
    for pk in _other_weeks(week, member_id, entered=True):
        with changing(pk) as later:
            entry = later.entrants.filter(member=member_id)
            for entrant in entry.filter(state=State.INVITED):
                invitations.withdraw(entrant)
            if not by_choice and entry.filter(state=State.ENTERED).update(state=State.LEFT):
                notices.withdraw(later, member_id, *notices.OF_THE_PLAN)


def _other_weeks(week: Tournament, member_id: int, *, entered: bool) -> list[str]:
    """The later weeks that are planned, and in which the member has an entry, or has none."""
    entry = Exists(Entrant.objects.filter(tournament=OuterRef("pk"), member=member_id))
    later = Tournament.objects.filter(series=week.series_id, day__gt=week.day)
    weeks = later.filter(entry if entered else ~entry, status=Status.PLANNED)
    return list(weeks.values_list("pk", flat=True))


def _make_week(series: Series) -> None:
    made = set(series.weeks.filter(day__gte=series.next_day).values_list("day", flat=True))
    while series.next_day in made or series.start_on(series.next_day) <= timezone.now():
        series.next_day += WEEK
    day, series.next_day = series.next_day, series.next_day + WEEK
    week = found(
        _organiser(series),
        Plan(**series.plan, starts_at=series.start_on(day)),
        previous=series.weeks.filter(following=None).order_by("day").last(),
        series=series,
        day=day,
        time_zone=series.time_zone,
    )
    invitations.ask(week, _regulars(series))


def _organiser(series: Series) -> Member:
    """While its organiser is suspended or deleted, the regular of longest standing runs it."""
    if series.organiser.is_active:
        return series.organiser
    able = series.regulars.filter(has_left=False, member__is_active=True, member__is_guest=False)
    first = able.order_by("pk").first()
    return first.member if first else series.organiser


def _regulars(series: Series) -> list[int]:
    return list(series.regulars.filter(has_left=False).values_list("member", flat=True))


def _follow_time_of(week: Tournament, series: Series) -> None:
    assert week.starts_at is not None
    local = week.starts_at.astimezone(series.zone)
    week.day, series.next_day, series.hour = local.date(), local.date() + WEEK, local.time()


def _stored(plan: Plan) -> dict[str, Any]:
    return {name: each for name, each in asdict(plan).items() if name not in Series.NOT_IN_PLAN}
