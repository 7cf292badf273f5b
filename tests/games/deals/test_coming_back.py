"""The month's table, the reminder, and a try from an earlier day."""

from datetime import UTC, datetime

import pytest

from accounts.blocks import block
from accounts.membership import delete_member
from accounts.models import Notice
from accounts.notices.kinds import words_for
from games.deals import daily
from games.member_data import games_data
from games.models import Attempt, DailyReminder
from games.tasks import tend_shared_deals
from tests.support.accounts import browser_of
from tests.support.matches import move_for, new_member, new_members

pytestmark = pytest.mark.django_db

DAY = 24 * 3600


def test_the_months_table_adds_up_the_days_that_are_over(call, clock):
    anna, bo, cai, program = map(new_member, ["Anna", "Bo", "Cai", "Program"])
    for day in ({anna: 30, bo: 40, cai: 40, program: 1}, {bo: 50}, {cai: 9}):
        clock.skip(DAY)
        for member, seconds in day.items():
            Attempt.objects.create(
                deal=daily.daily_deal("stress"),
                member=member,
                figures={"place": 1, "cards_left": 0, "seconds": seconds},
                unranked="program" if member == program else "",
            )

    def table(query=""):
        return [tuple(row.values()) for row in call(cai, "GET", f"/daily{query}")[1]["table"]]

    assert table() == [("Anna", 1, 3, 1), ("Bo", 2, 2, 2), ("Cai", 3, 1, 1)]
    assert "3 points" in browser_of(cai).get("/daily/").text
    block(anna, cai)
    clock.skip(31 * DAY)
    assert table() == []
    assert table("?month=2027-03") == [("Bo", 2, 2, 2), ("Cai", 2, 2, 2)]
    assert "?month=2027-03" in browser_of(cai).get("/daily/").text
    assert call(cai, "GET", "/daily?month=March")[1]["code"] == "bad_message"


def test_only_those_who_ask_and_have_not_played_are_reminded(call, clock):
    asks, plays, stops, never = new_members(4)
    asks.time_zone = "Europe/Stockholm"
    asks.save()
    browser_of(asks).post("/daily/reminder/", {"on": ""})
    for member in (plays, stops):
        assert call(member, "PUT", "/daily-reminder", {"on": True}) == (200, {"on": True})
    tend_shared_deals()
    tend_shared_deals()
    daily.play_today("stress", plays)
    browser_of(stops).post("/daily/reminder/")
    waiting = Notice.objects.filter(kind="daily_deal", channel="mail", state="waiting")
    (notice,) = waiting
    assert (notice.member, notice.send_at) == (asks, datetime(2027, 3, 5, 16, tzinfo=UTC))
    assert words_for(notice).title == "Today’s cards are waiting"
    clock.skip(DAY)
    tend_shared_deals()
    assert {each.member for each in waiting.filter(topic="daily:2027-03-06")} == {asks, plays}
    assert [games_data(each)["daily_deal_reminder"] for each in (asks, never)] == [True, False]
    delete_member(asks)
    assert DailyReminder.objects.get().member == plays


@pytest.mark.parametrize(("sends_mail", "muted"), [(False, []), (True, ["mail:daily_deal"])])
def test_the_reminder_is_promised_only_if_it_would_arrive(settings, sends_mail, muted):
    settings.SENDS_MAIL = True
    member = new_member()
    browser = browser_of(member)
    browser.post("/daily/reminder/", {"on": ""})
    assert "You get a notice at 17:00" in browser.get("/daily/").text
    settings.SENDS_MAIL, member.muted_notices = sends_mail, muted
    member.save()
    page = browser.get("/daily/").text
    assert "no way to send you the reminder" in page
    assert "You get a notice" not in page


def test_yesterdays_unfinished_try_is_shown_and_is_the_days_only_one(clock):
    member = new_member()
    match_id, browser = daily.play_today("bluffstopp", member).id, browser_of(member)
    clock.skip(DAY)
    page = browser.get("/daily/").text
    assert "Your try from 5 March is unfinished." in page
    assert f"/matches/{match_id}/" in page
    assert "This is your only try at this day’s deal." in browser.get(f"/matches/{match_id}/").text
    move_for(match_id, 0, "leave")
    assert "is unfinished" not in browser.get("/daily/").text
