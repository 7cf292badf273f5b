"""Going through the account pages as a person would, with each page checked on arrival."""

import re

from playwright.sync_api import expect

from accounts.models import Member
from tests.support.browser import assert_accessible

AUTHENTICATOR = {
    "protocol": "ctap2",
    "transport": "internal",
    "hasResidentKey": True,
    "hasUserVerification": True,
    "isUserVerified": True,
}
WITHOUT_A_PASSWORD = "Sign in without a password"


def zone_of(name):
    return Member.objects.get(name=name).time_zone


def press(page, name):
    page.get_by_role("main").get_by_role("button", name=name, exact=True).click()


def arrive(page, text):
    expect(page.get_by_role("main").get_by_text(text).first).to_be_visible()
    assert_accessible(page)


class Phone:
    """Counts buttons, links and folds. Typing in a field is not a tap."""

    def __init__(self, page):
        self.page, self.main, self.taps = page, page.get_by_role("main"), 0

    def tap(self, name):
        self.taps += 1
        targets = self.main.locator("a, button, summary").filter(visible=True)
        targets.filter(has_text=re.compile(rf"^\s*{re.escape(name)}\s*$")).first.click()

    def type(self, label, text):
        self.main.get_by_label(label, exact=True).fill(text)

    def sees(self, text):
        arrive(self.page, text)

    def is_in(self, name, *, taps):
        expect(self.page.get_by_role("heading", name="Lobby", exact=True)).to_be_visible()
        assert self.page.evaluate("fetch('/api/v1/me').then(r => r.json())")["name"] == name
        assert self.taps == taps

    def add_authenticator(self):
        session = self.page.context.new_cdp_session(self.page)
        session.send("WebAuthn.enable")
        session.send("WebAuthn.addVirtualAuthenticator", {"options": AUTHENTICATOR})

    def start_again(self, path):
        # So that no page of the club is running while its cookies go.
        self.page.goto("about:blank")
        self.page.context.clear_cookies()
        self.page.goto(path)
        self.taps = 0
