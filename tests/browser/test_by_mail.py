"""Joining and signing in at a club that sends mail."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.account_pages import WITHOUT_A_PASSWORD, Phone, arrive, press, zone_of
from tests.support.accounts import PASSWORD
from tests.support.club import Club
from tests.support.mail_server import MailServer, text_of
from tests.support.prepared import prepare


@pytest.fixture(scope="module")
def mail():
    with MailServer() as server:
        yield server


@pytest.fixture(scope="module")
def club(tmp_path_factory, mail):
    joining = {"CARDCLUB_SIGNUP": "invitation", "CARDCLUB_SIGNUPS_PER_HOUR": "2"}
    club = Club(tmp_path_factory.mktemp("club"), {"EMAIL_URL": mail.url, **joining})
    prepare(club.home)
    yield club.start()
    club.discard()


def test_a_newcomer_joins_by_invitation_and_mail(mail, club, pages):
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


def test_a_member_comes_in_by_the_code_or_the_link_in_a_mail(mail, club, pages):
    club.run("member", "Göran", "--email", "goran@smörgås.example")
    phone = Phone(pages.open(club, None, "/accounts/login/", size="phone"))
    phone.tap(WITHOUT_A_PASSWORD)
    phone.tap("Send me a code")
    phone.sees("We email you")
    phone.type("Name or email address", "goran@smörgås.example")
    phone.tap("Send me a code")
    phone.sees("an email is on its way")
    letter = text_of(mail.wait_for("goran@xn--smrgs-pra0j.example"))
    phone.type("Code", re.search("[A-Z]{4}-[A-Z]{4}", letter)[0])
    laptop = Phone(pages.open(club, None, re.search(r"http\S+", letter)[0]))
    laptop.tap("Sign in as Göran")
    laptop.is_in("Göran", taps=1)
    phone.tap("Sign in")
    phone.is_in("Göran", taps=4)

    laptop.page.goto("/settings/tokens/")
    laptop.type("What is it for?", "My bot")
    laptop.tap("Make a token")
    laptop.sees("never shown again")
    laptop.page.reload()
    laptop.sees("never shown again")
    expect(laptop.main.get_by_text("My bot")).to_have_count(1)
