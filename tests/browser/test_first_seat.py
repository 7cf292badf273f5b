"""From a friend's link or the front page to a seat, counting taps."""

import re

import pytest
from playwright.sync_api import expect

from accounts.club import change_settings
from accounts.models import Club
from tests.support.browser import assert_accessible
from tests.support.bus_table import settle
from tests.support.club import PASSWORD, wait_until
from tests.support.sockets import Socket

COUNT_TAPS = """addEventListener("click", ({ isTrusted }) => {
    if (isTrusted) sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1;
}, true)"""


def newcomer(open_page, path):
    page = open_page(None, None, size="phone")
    page.add_init_script(COUNT_TAPS)
    page.goto(path)
    return page


def taps(page):
    return page.evaluate("Number(sessionStorage.taps)")


def link_to_table(club, host, **setup):
    setup = {
        "game": "stop-the-bus",
        "seats": 2,
        "turn_seconds": 300,
        "visibility": "private",
    } | setup
    return f"/matches/{club.api(host, 'POST', '/matches', setup)['id']}/"


def forget_settings():
    Club.objects.update(chosen={})


@pytest.fixture
def closed_club(club):
    def lists():
        return club.request("GET", "/api/v1/matches")[0]

    club.call(change_settings, signup="invitation", closed=True)
    wait_until(lambda: lists() == 401)
    yield club
    club.call(forget_settings)
    wait_until(lambda: lists() == 200)


def tips_shown(page, seconds):
    """All that the coach says in so long."""
    shown = set()
    for _ in range(seconds // 5):
        shown.add(page.locator("#coach-words").inner_text())
        page.clock.run_for(5000)
    return " ".join(shown)


def test_a_friends_link_to_a_seat_is_a_name_and_one_tap(closed_club, open_page):
    host = closed_club.member("Åsa")
    link = link_to_table(closed_club, host, seats=3)
    page = newcomer(open_page, link)
    for shown in (".about-game", "#who-waits", "#join", ".promise summary"):
        expect(page.locator(shown)).to_be_in_viewport(ratio=1)
    expect(page.locator("#who-waits")).to_contain_text("Åsa")
    expect(page.locator(".promise code")).to_be_hidden()
    assert_accessible(page)

    page.get_by_label("Your name").fill("Nia")
    closed_club.api(host, "POST", f"{link}bots", {})
    expect(page.locator("#who-waits")).to_contain_text("Plain bot")
    page.clock.install()
    page.get_by_role("button", name="Take a seat").click()
    expect(page.locator("#table")).to_have_attribute("data-connection", "current")
    assert taps(page) == 1

    expect(page.locator("#hint")).to_have_count(0)
    said = tips_shown(page, 80)
    for rule in ("you may stop the bus", "A run is", "A flush is"):
        assert rule in said
    assert "If you feel safe" not in said
    page.get_by_role("button", name="Hide the tips").click()
    page.reload()
    expect(page.locator("#table")).to_have_attribute("data-connection", "current")
    expect(page.locator("#coach")).to_have_count(0)

    expect(open_page(host, link).get_by_role("group", name="Nia, Guest")).to_be_visible()
    assert Socket(closed_club, "/ws/lobby/").close_code() == 4401


def test_play_now_is_one_tap_and_the_account_can_be_kept(open_page):
    page = newcomer(open_page, "/")
    assert_accessible(settle(page))
    page.get_by_role("button", name="Play now").click()
    expect(page.locator("#coach-words")).not_to_be_empty()
    expect(page.get_by_role("button", name="Hint")).to_be_visible()
    assert taps(page) == 1
    match = page.url

    page.goto("/")
    expect(page.locator(".guest-reminder")).to_contain_text("After 30 days")
    assert_accessible(page)
    page.locator(".guest-reminder").get_by_role("link", name="Keep my account").click()
    page.locator("[name=name]").fill("Kept")
    page.locator("[name=password1]").fill(PASSWORD)
    page.get_by_role("button", name="Keep my account").click()
    expect(page).not_to_have_url(re.compile("/accounts/keep/"))
    assert taps(page) == 3
    assert page.goto(match).status == 200
    expect(page.locator(".seat-guest")).to_have_count(0)


def test_a_first_race_from_the_rules_tells_of_the_ace(open_page):
    page = newcomer(open_page, "/rules/stress/")
    page.clock.install()
    page.get_by_role("button", name="Play now").click()
    expect(page.locator("#coach-words")).not_to_be_empty()
    assert "An ace fits on a king and on a two" in tips_shown(page, 40)
    assert taps(page) == 1


def test_signing_up_for_a_rated_table_is_two_taps(club, open_page):
    link = link_to_table(club, club.member(), visibility="public", rated=True)
    page = newcomer(open_page, link)
    page.get_by_role("link", name="Sign up to take a seat").click()
    page.locator("[name=username]").fill("Piet")
    page.locator("[name=email]").fill("piet@example.org")
    page.locator("[name=password1]").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    expect(page.get_by_role("group", name="Your hand")).to_be_visible()
    assert taps(page) == 2
