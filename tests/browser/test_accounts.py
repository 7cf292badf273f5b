"""The account pages, as a member meets them."""

import json
import re

from playwright.sync_api import expect

from accounts.links import password_link
from accounts.models import Member
from tests.support.accounts import PASSWORD
from tests.support.browser import assert_accessible
from tests.support.club import wait_until
from tests.support.mail_server import MailServer, text_of


def press(page, name):
    page.get_by_role("main").get_by_role("button", name=name, exact=True).click()


def arrive(page, text):
    expect(page.get_by_role("main").get_by_text(text).first).to_be_visible()
    assert_accessible(page)


def zone_of(name):
    return Member.objects.get(name=name).time_zone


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


def test_a_newcomer_joins_by_invitation_and_mail(make_club, pages):
    with MailServer() as mail:
        limit = {"CARDCLUB_SIGNUPS_PER_HOUR": "2"}
        club = make_club({"CARDCLUB_SIGNUP": "invitation", "EMAIL_URL": mail.url, **limit})
        host = pages.open(club, club.member("Bo"), "/settings/invitations/", size="phone")
        press(host, "Make a link")
        arrive(host, "Works until")

        page = pages.open(club, None, "/accounts/signup/", size="phone", timezone_id="Asia/Tokyo")
        arrive(page, "By invitation only")
        page.goto(host.get_by_label("Invitation link").input_value())
        page.goto("/accounts/signup/?next=/settings/away/")
        page.get_by_label("Name").fill("BO")
        page.get_by_label("Email address").fill(" Asa@Example.org ")
        page.get_by_label("Password").fill(PASSWORD)
        press(page, "Sign up")
        arrive(page, "That name is taken")
        expect(page.get_by_label("Name")).to_be_focused()

        page.get_by_label("Name").fill("Åsa")
        page.get_by_label("Password").fill(PASSWORD)
        press(page, "Show what I type")
        expect(page.get_by_label("Password")).to_have_attribute("type", "text")
        press(page, "Sign up")
        arrive(page, "Check your email")
        assert club.call(zone_of, "Åsa") == "Asia/Tokyo"

        page.goto(re.search(r"http\S+", text_of(mail.wait_for("asa@example.org")))[0])
        arrive(page, "asa@example.org")
        press(page, "Confirm")
        expect(page).to_have_url(f"{club.url}/settings/away/")

        forgetful = pages.open(club, None, "/accounts/password/reset/", size="phone")
        forgetful.get_by_label("Email address").fill("asa@example.org")
        press(forgetful, "Send the link")
        letter = mail.wait_for("asa@example.org", "password")
        forgetful.goto(re.search(r"http\S+", text_of(letter))[0])
        forgetful.get_by_label("New password").fill("a new secret")
        press(forgetful, "Save and sign in")
        arrive(forgetful, "Your password is changed.")

    late = pages.open(club, None, None)
    late.goto(host.get_by_label("Invitation link").input_value())
    press(late, "Sign up")
    arrive(late, "Too many tries")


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
    page.get_by_label("Four-colour cards").check()
    press(page, "Save")
    expect(page.locator("body.four-colours")).to_be_visible()

    tabs.get_by_text("API tokens").click()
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

    tabs.get_by_text("Your data").click()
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
