"""The account pages, as a member meets them."""

import json
import re

from playwright.sync_api import expect

from accounts.links import password_link
from accounts.models import Member
from tests.support.account_pages import arrive, press, zone_of
from tests.support.browser import assert_accessible
from tests.support.club import wait_until


def password_link_of(name):
    return password_link(Member.objects.get(name=name))


def check_pages(page, *paths):
    for path in paths:
        assert page.goto(path).ok
        assert_accessible(page)


def test_the_pages_that_no_journey_below_passes_are_accessible(club, open_page):
    other = club.member("W" * 30)
    link = club.call(password_link_of, other.name)
    visitor, reset = open_page(None, None, size="phone"), "/accounts/password/reset/"
    check_pages(visitor, "/accounts/login/", "/accounts/inactive/")
    check_pages(visitor, reset, f"{reset}done/", f"{reset}key/1-x/", link)

    member = open_page(club.member(), None, size="phone")
    check_pages(member, "/settings/", "/settings/address/", "/settings/password/")
    check_pages(member, f"/members/{other.name}/report/", f"/members/{other.name}/unblock/")
    check_pages(member, "/accounts/logout/")


def test_both_page_frames_are_accessible_on_a_dark_desktop(club, open_page):
    check_pages(open_page(None, None, color_scheme="dark"), "/accounts/signup/")
    check_pages(
        open_page(club.member(), None, color_scheme="dark"), "/settings/", "/settings/data/"
    )


def test_a_member_uses_each_setting_and_leaves(club, open_page):
    member, other = club.member(time_zone_known=False), club.member()
    page = open_page(member, "/settings/away/", size="phone", timezone_id="Europe/Stockholm")
    wait_until(lambda: club.call(zone_of, member.name) == "Europe/Stockholm")
    tabs = page.get_by_role("navigation", name="Settings")

    press(page, "Start away time")
    arrive(page, "You are away until")
    press(page, "Come back now")
    arrive(page, "Welcome back")

    tabs.get_by_text("Preferences").click()
    page.get_by_text("At the table", exact=True).click()
    page.get_by_label("Four-colour cards").check()
    press(page, "Save")
    expect(page.locator("body.four-colours")).to_be_visible()

    tabs.get_by_text("Account").click()
    arrive(page, "Devices")
    page.get_by_role("link", name="API tokens").click()
    page.get_by_label("What is it for?").fill("W" * 60)
    press(page, "Make a token")
    arrive(page, "never shown again")
    press(page, "Copy")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()

    page.goto(f"/members/{other.name}/block/?next=/settings/blocked/")
    assert_accessible(page)
    press(page, "Block")
    arrive(page, "is blocked")
    press(page, "Unblock")
    arrive(page, "You have blocked nobody")

    tabs.get_by_text("Account").click()
    page.get_by_role("link", name="Your data").click()
    arrive(page, "One JSON file")
    with page.expect_download() as download:
        press(page, "Download")
    assert json.loads(download.value.path().read_bytes())["member"]["email"] == member.email

    page.get_by_role("link", name="Delete your account").click()
    arrive(page, "cannot be undone")
    page.get_by_label("Current password").fill(member.password)
    press(page, "Delete your account")
    expect(page.get_by_text("Your account is deleted")).to_be_visible()


def test_staff_sign_in_at_the_front_door_and_deal_with_a_report(club, open_page):
    staff, rude = club.member(is_staff=True), club.member()
    reporter = open_page(club.member(), f"/members/{rude.name}/report/?next=/settings/")
    reporter.get_by_label("What happened?").fill(f"{rude.name} was rude")
    press(reporter, "Send report")
    expect(reporter.get_by_text("The staff will look at it")).to_be_visible()

    page = open_page(None, "/admin/accounts/report/")
    page.get_by_label("Email address").fill(staff.email)
    page.get_by_label("Password").fill(staff.password)
    press(page, "Sign in")
    page.get_by_role("link", name="was rude").click()
    page.get_by_role("link", name=f"Suspend {rude.name}").click()
    press(page, "Suspend")
    expect(page.get_by_text(f"Suspended {rude.name}.")).to_be_visible()
    expect(open_page(rude, "/settings/")).to_have_url(re.compile("/accounts/login/"))
