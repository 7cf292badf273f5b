from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from accounts import away
from accounts.away import DAY
from accounts.models import AwayPeriod, Member
from accounts.signals import away_changed
from tests.support.accounts import errors

pytestmark = pytest.mark.django_db

START = datetime(2030, 12, 20, 12, tzinfo=UTC)
PAGE = "/settings/away/"


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel(START, tick=False) as traveller:
        yield traveller


def test_leaving_and_returning_are_each_announced_once(as_asa, listen):
    heard = []
    listen(away_changed, lambda **_: heard.append(Member.objects.get().away_until))
    for form in ({"days": 10}, {"days": 10}, {"back": ""}, {"back": ""}):
        as_asa.post(PAGE, form)
    assert heard == [START + 10 * DAY, None]


def test_an_early_return_gives_the_rest_back(as_asa, asa, clock):
    as_asa.post(PAGE, {"days": 30})
    assert away.time_left(asa, START) == timedelta()
    clock.shift(2.5 * DAY)
    assert as_asa.post(PAGE, {"back": ""}, follow=True).context["days_left"] == 27.5
    as_asa.post(PAGE, {"days": 28})
    assert Member.objects.get().away_until == START + 30 * DAY


def test_days_come_back_a_year_after_they_were_taken(as_asa, asa, clock):
    as_asa.post(PAGE, {"days": 30})
    clock.shift(31 * DAY)
    assert "used up" in as_asa.post(PAGE, {"days": 1}).text
    assert away.time_left(asa, START + 365 * DAY) == timedelta()
    assert away.time_left(asa, START + 375 * DAY) == 10 * DAY
    assert away.time_left(asa, START + 400 * DAY) == 30 * DAY


@pytest.mark.parametrize("days", ["0", "31", "-1", "1.5", "9" * 5000, "\0", ""])
def test_an_impossible_length_is_refused(as_asa, days):
    assert "days" in errors(as_asa.post(PAGE, {"days": days}))
    assert not AwayPeriod.objects.exists()


def test_no_days_are_spent_if_the_clocks_cannot_be_stopped(asa, listen):
    listen(away_changed, lambda **_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        away.go_away(asa, 5)
    assert Member.objects.get().away_until is None
    assert away.time_left(asa, START) == 30 * DAY
