"""A weekly evening keeps its hour and its regulars, whatever happens to a week or a person."""

from datetime import UTC, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
from django.test import Client
from icalendar import Calendar

from accounts.download import member_data
from accounts.membership import delete_member
from accounts.notices.kinds import speaking_to, words_for
from accounts.sign_in.ways_in import lasting_ways_in, replace_password
from games.models import Regular, Series, Tournament
from games.refusals import Refusal
from games.tournaments import entering, gathering, organising
from games.tournaments.calendar_file import calendar_path
from tests.support.matches import new_member, new_members
from tests.support.tables import signed_in
from tests.support.tournaments import (
    decide_round,
    overview,
    planned,
    replanned,
    send_form,
    states,
    waiting,
)

STOCKHOLM = ZoneInfo("Europe/Stockholm")
HOUR = timedelta(hours=1)


def march(day, hour=19, minute=0):
    """In Stockholm, where summer time starts on the 28th. The 5th is a Friday."""
    return datetime(2027, 3, 1, hour, minute, tzinfo=STOCKHOLM) + timedelta(days=day - 1)


@pytest.fixture
def organiser(clock):
    return new_member("Olle", time_zone="Europe/Stockholm", time_zone_known=True)


@pytest.fixture
def people(clock):
    return new_members(3)


@pytest.fixture
def first(organiser, people):
    return planned(people, organiser, starts_at=march(5), weekly=True)


def after(week):
    return Tournament.objects.get(previous=week)


def call_off(week):
    organising.end(week.pk, week.organiser)
    return after(week)


def play(week, players, until):
    until(week.starts_at - HOUR)
    for member in players:
        entering.join(week.pk, member)
        entering.check_in(week.pk, member)
    until(week.starts_at)
    return after(week)


def events(path):
    calendar = Calendar.from_ical(Client().get(path).content)
    return {str(event["uid"]).split("@")[0]: event for event in calendar.walk("VEVENT")}


def test_weeks_that_are_called_off_keep_the_regulars_and_the_hour_over_summer_time(first, people):
    week = call_off(first)
    entering.leave(week.pk, people[0])
    for _ in range(3):
        week = call_off(week)
    assert week.starts_at == datetime(2027, 4, 2, 17, tzinfo=UTC)
    assert states(week) == dict.fromkeys(people, "invited")
    told = [words_for(each).text for each in waiting(people[1], "changed")]
    assert told[1] == "It was planned for Fri 12 Mar 18:00 UTC. The other weeks go on."
    assert (len(told), len(waiting(people[1], "invited"))) == (4, 1)


def test_moving_one_week_leaves_the_others(first, people, until):
    moved = replanned(first, starts_at=march(6, 15), name="Saturday for once")
    second = play(moved, people, until)
    assert (second.starts_at, second.name) == (march(12), "Friday cards")


def test_a_week_that_is_put_off_past_the_next_does_not_swallow_it(first, people, until):
    late = replanned(first, starts_at=march(13))
    third = play(after(late), people, until)
    play(late, people, until)
    planned_ones = Tournament.objects.filter(status="planned")
    assert (list(planned_ones), third.starts_at) == ([third], march(19))


def test_a_change_for_every_week_takes_only_what_was_changed(first):
    replanned(first, starts_at=march(6))
    replanned(first, every_week=True, description="Bring cake")
    second = call_off(first)
    assert (second.starts_at, second.description) == (march(12), "Bring cake")
    replanned(second, every_week=True, starts_at=march(10, 18), round_count=5)
    third = call_off(second)
    assert (third.starts_at, third.round_count, third.series.weekday) == (march(17, 18), 5, 3)


def test_a_change_for_every_week_reaches_a_later_week_that_is_already_planned(first):
    late = replanned(first, starts_at=march(11))
    replanned(late, every_week=True, starts_at=march(6, 18), name="Saturday cards")
    second = after(late)
    assert (second.starts_at, second.name) == (march(13, 18), "Saturday cards")
    call_off(late)
    assert call_off(second).starts_at == march(20, 18)


@pytest.mark.parametrize(("weeks", "day"), [("this", 12), ("every", 13)])
def test_the_form_asks_which_weeks(first, organiser, weeks, day):
    client, path = signed_in(organiser), f"{first.get_absolute_url()}change/"
    assert "Save for every week" in client.get(path).text
    send_form(client, path, starts_at="2027-03-06T19:00", weeks=weeks)
    assert overview(first).tournament.starts_at == march(6)
    assert call_off(first).starts_at == march(day)


def test_a_latecomer_is_invited_again_and_who_left_or_was_removed_is_not(
    first, organiser, people, until
):
    second = play(first, people, until)
    late = new_member()
    entering.join(first.pk, late)
    entering.leave(first.pk, people[0])
    organising.remove(first.pk, organiser, people[1].pk)
    signed_in(people[2]).post(f"{first.get_absolute_url()}take-part/", {"do": "leave"})
    assert states(second) == {late: "invited", people[2]: "invited"}
    assert waiting(people[0], "invited") == []
    with pytest.raises(Refusal, match="said_no"):
        gathering.invite(second.pk, organiser, [people[0]])
    third = call_off(second)
    assert states(third).keys() == {late, people[2]}
    entering.join(third.pk, people[0])
    assert people[0] in states(call_off(third))


def test_it_outlives_its_organiser(first, organiser, people, until):
    assert member_data(organiser)["series_organised"][0]["plan"]["name"] == "Friday cards"
    assert member_data(people[0])["series_joined"][0]["name"] == "Friday cards"
    delete_member(organiser)
    delete_member(people[0])
    second = play(first, people[1:], until)
    assert (second.organiser, states(second).keys()) == (people[1], set(people[1:]))
    assert not Regular.objects.filter(member=people[0]).exists()


def test_it_stops_after_four_empty_weeks_and_can_be_taken_up_again(first, organiser, people, until):
    for day in (5, 12, 19, 26):
        until(march(day) + HOUR)
    assert list(Tournament.objects.values_list("status", flat=True)) == ["cancelled"] * 4
    (told,) = waiting(organiser, "changed")
    assert words_for(told).text.endswith("It no longer repeats.")
    last = Tournament.objects.get(following=None)
    send_form(signed_in(organiser), f"{last.get_absolute_url()}again/")
    assert (Series.objects.get().is_going, states(after(last)).keys()) == (True, set(people))


def test_after_stopping_no_week_is_made(first, organiser):
    organising.stop_repeating(first.pk, organiser)
    assert organising.end(first.pk, organiser).weekly is False
    assert Tournament.objects.count() == 1


def test_a_waiting_invitation_follows_a_move_and_says_what_is_true(first, people):
    second = call_off(first)
    (invitation,) = waiting(people[0], "invited")
    assert invitation.send_at == march(10)
    replanned(second, starts_at=march(9), name="Tuesday cards")
    (invitation,) = waiting(people[0], "invited")
    assert (invitation.next_try_at, invitation.expires_at) == (march(7), march(9, 19, 30))
    with speaking_to(second.organiser):
        words = words_for(invitation)
    assert words.title == "You are invited to Tuesday cards"
    assert words.text == "Starts Tue 9 Mar 19:00 CET."
    assert [each.topic for each in waiting(people[0], "changed")] == [f"tournament:{first.pk}"]


@pytest.mark.parametrize(("hour", "minute"), [(0, 0), (2, 30)])
def test_a_league_counts_its_days_on_the_local_clock(organiser, people, until, hour, minute):
    starts = [march(day, hour, minute).astimezone(UTC) for day in (21, 28, 35)]
    league = planned(people, organiser, kind="league", round_count=3, starts_at=starts[0])
    assert [overview(league).start_of(number) for number in (1, 2, 3)] == starts
    for start, following in pairwise(starts):
        until(start)
        assert overview(league).tournament.next_round_at == following


def test_the_calendar_follows_every_change_without_a_cookie(first, people, until):
    replanned(first, every_week=True, visibility="members")
    path = calendar_path(first, people[0])
    assert Client().get(path.split("?")[0]).status_code == 404
    assert Client().get(f"{path}0").status_code == 404
    rest = f"series-{first.series_id}"
    before = events(path)
    assert before[rest]["rrule"]["freq"] == ["WEEKLY"]
    assert before[rest]["dtstart"].params["tzid"] == "Europe/Stockholm"
    assert before[rest]["dtstart"].dt == march(12)
    second = replanned(call_off(first), starts_at=march(13))
    now = events(path)
    assert now[f"{first.pk}-1"]["status"] == "CANCELLED"
    assert all(now[uid]["sequence"] > before[uid]["sequence"] for uid in before)
    assert (now[f"{second.pk}-1"]["dtstart"].dt, now[rest]["dtstart"].dt) == (march(13), march(19))
    play(second, people, until)
    decide_round(second, 1)
    organising.stop_repeating(second.pk, second.organiser)
    assert events(path)[rest]["status"] == "CANCELLED"
    delete_member(people[0])
    assert Client().get(path).status_code == 404


@pytest.mark.parametrize("used", [True, False])
def test_a_new_password_ends_the_calendars_address(first, people, used):
    replanned(first, visibility="members")
    path = calendar_path(first, people[0])
    reader = Client() if used else signed_in(people[0])
    assert reader.get(path).status_code == 200
    assert ("calendar subscriptions" in replace_password(None, people[0], "x y z 9 8")) == used
    assert Client().get(path).status_code == 404
    assert not lasting_ways_in(people[0])
    assert events(calendar_path(first, people[0]))


def test_a_member_can_keep_their_calendar_through_a_new_password(first, people):
    replanned(first, visibility="members")
    before = events(path := calendar_path(first, people[0]))
    (way,) = lasting_ways_in(people[0])
    assert replace_password(None, people[0], "x y z 9 8", kept=[way.key]) == []
    assert events(path).keys() == before.keys()


@pytest.mark.parametrize("key", ["", "-", "x-y", "²-y", f"{'9' * 5000}-y"], ids=len)
def test_a_made_up_key_opens_no_calendar(first, key):
    replanned(first, visibility="members")
    assert Client().get(calendar_path(first, None), {"key": key}).status_code == 404


def test_a_public_weeks_calendar_gives_no_private_week_away(first, people):
    second = replanned(call_off(first), visibility="private")
    assert second.pk not in Client().get(calendar_path(first, None)).text
    assert second.pk not in Client().get(calendar_path(first, new_member())).text
    assert f"{second.pk}-1" in events(calendar_path(first, people[0]))


def test_an_old_week_leads_to_the_coming_one_unless_that_is_more_private(first, people):
    def leads_to(client):
        path = client.get(first.get_absolute_url()).context["you"]["following"]
        return path and Tournament.objects.get(pk=path.split("/")[2])

    coming = call_off(call_off(call_off(first)))
    assert leads_to(Client()) == coming
    replanned(coming, visibility="private")
    assert (leads_to(Client()), leads_to(signed_in(people[0]))) == (after(first), coming)
