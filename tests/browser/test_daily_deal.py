import re

from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.shared_deals import play_daily_deals


def test_a_member_plays_the_daily_deal_compares_and_challenges_a_friend(club, open_page):
    anna, bo = club.member("Anna"), club.member("Bo")
    club.call(play_daily_deals, "Bo", ["stop-the-bus"])
    page = open_page(anna, "/daily/", size="phone")
    expect(page.get_by_text("1 member has played")).to_be_visible()
    page.get_by_role("button", name="Play Stop the Bus").click()
    expect(page).to_have_url(re.compile("/matches/"))
    expect(page.locator("#loading")).to_have_count(0)
    expect(page.locator("#hint")).to_have_count(0)

    club.call(play_daily_deals, "Anna", ["stop-the-bus"])
    page.get_by_role("link", name="See how the others did").click()
    expect(page.get_by_text("The same moves as you.")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Replay Bo").click()
    expect(page.locator("#replay")).to_be_visible()

    page.goto("/members/Bo/")
    page.get_by_role("link", name="Duel", exact=True).click()
    page.get_by_label("Stress").check()
    assert_accessible(page)
    page.get_by_role("button", name="Send the challenge").click()
    expect(page.get_by_role("heading", name="Duel in Stress")).to_be_visible()
    assert club.api(bo, "GET", "/duels")["duels"][0]["mine"]["state"] == "waiting"
