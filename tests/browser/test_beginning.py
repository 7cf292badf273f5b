"""How much stands between a family and its first card: pixels, choices and taps."""

from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from django.conf import settings
from django.test import Client
from playwright.sync_api import expect

from accounts.club import change_settings
from accounts.models import Member
from accounts.presence import note_seen
from games.seeding.demo import make_demo_club
from games.seeding.plan import read_plan
from tests.browser.test_first_seat import COUNT_TAPS, forget_settings, newcomer, taps
from tests.support.browser import assert_accessible
from tests.support.club import wait_until
from tests.support.screens import FULL_HD

CHOICES = ":is(header, main) :is(a[href], button, summary, select, input):visible"


@pytest.fixture
def own_rules(club):
    yield
    club.call(forget_settings)
    wait_until(lambda: club.request("GET", "/api/v1/matches")[0] == 200)


@pytest.mark.parametrize(("visibility", "newcomers"), [("Public", 4), ("Private", 1)])
def test_a_host_gathers_newcomers_in_a_closed_club(
    club, own_rules, open_page, visibility, newcomers
):
    club.call(change_settings, signup="invitation", closed=True)
    wait_until(lambda: club.request("GET", "/api/v1/matches")[0] == 401)
    host = open_page(club.member(), None, size="phone")
    host.add_init_script(COUNT_TAPS)
    host.goto("/")
    host.get_by_text("Play together").click()
    host.get_by_role("button", name="Stop the Bus New table").click()
    link = host.get_by_label("Link to this table").input_value()
    if visibility == "Private":
        host.locator("#change-terms > summary").click()
        host.get_by_role("radio", name="Private").check()
        expect(host.locator("#facts")).to_contain_text("Private")

    tv = open_page(None, "/screen/", size=FULL_HD)
    host.get_by_role("link", name="Big screen").click()
    host.get_by_label("The code on the screen").fill(tv.locator("#code").inner_text())
    host.get_by_role("button", name="Pair the screen").click()
    expect(tv.locator("#waiting-room")).to_be_visible()

    stranger = newcomer(open_page, link.partition("?")[0])
    expect(stranger.get_by_text("ask a member for an invitation link")).to_be_visible()
    stranger.close()
    for number in range(newcomers):
        phone = newcomer(open_page, link)
        phone.get_by_label("Your name").fill(f"{visibility} {number}")
        phone.get_by_role("button", name="Take a seat").click()
        expect(phone.get_by_text("The host starts the match.")).to_be_visible()
        assert taps(phone) == 1

    seats = host.locator("#seats > li")
    expect(seats.last).to_contain_text(f"{visibility} {newcomers - 1}")
    expect(tv.locator("#waiting-room")).to_contain_text(f"{visibility} {newcomers - 1}")
    start = host.get_by_role("button", name=f"Start with {newcomers + 1} players")
    for part in (seats.first, seats.last, host.get_by_alt_text("QR code of the link"), start):
        expect(part).to_be_in_viewport(ratio=1)
    start.click()
    for page in (host, phone, tv):
        expect(page.locator("#table")).to_have_attribute("data-connection", "current")
    assert taps(host) == (5 if visibility == "Public" else 7)


def test_a_row_that_waits_for_another_shows_its_score_on_a_phone(club, open_page):
    members = [club.member(f"Great-grandmother {name}") for name in ("Ingrid", "Astrid")]
    setup = {"game": "stop-the-bus", "seats": 2, "pace": "correspondence", "rated": True}
    table = club.api(members[0], "POST", "/matches", setup)["id"]
    match = club.api(members[1], "POST", f"/matches/{table}/join", {})
    page = open_page(members[1 - match["wait"]["seats"][0]], "/", size="phone")
    expect(page.locator("#mine")).to_contain_text("Waiting for Great-grandmother")
    assert page.locator(".match-glance").evaluate("e => e.scrollWidth <= e.clientWidth")
    assert_accessible(page)


def test_a_newcomer_reads_the_closing_time_on_their_own_clock(club, open_page):
    table = club.api(club.member(), "POST", "/matches", {"game": "stress"})["id"]
    page = open_page(None, f"/matches/{table}/", timezone_id="Asia/Tokyo")
    closes = page.locator("#closing time")
    moment = datetime.fromisoformat(closes.get_attribute("datetime"))
    expect(closes).to_contain_text(f"{moment.astimezone(ZoneInfo('Asia/Tokyo')):%H:%M}")


def demo_club():
    """Seeds it without its old matches, which are slow to play, and signs its first member in."""
    plan = read_plan(settings.SEEDS / "demo.toml")
    make_demo_club(replace(plan, finished=[], nights=[], daily=[]), lambda *_: None)
    note_seen(Member.objects.get(name="Piet Demo").pk)
    client = Client()
    client.force_login(Member.objects.get(name="Åsa Demo"))
    return [{"name": name, "value": each.value} for name, each in client.cookies.items()]


def test_the_demo_clubs_lobby_is_short(club, open_page):
    club.empty()  # Another test's open table would make it longer.
    page = open_page(None, None, size="phone")
    page.context.add_cookies([each | {"url": club.url} for each in club.call(demo_club)])
    page.goto("/")
    expect(page.locator("#mine .waits")).to_have_count(3)
    expect(page.locator("#next-evening time")).to_be_visible()
    expect(page.locator("#chat-teaser")).not_to_be_empty()
    parts = ("#mine", "#here", "#together", "#open-tables", "#next-evening", "#daily", "#bots-fold")
    tops = [page.locator(part).bounding_box()["y"] for part in parts]
    assert tops == sorted(tops)

    assert page.evaluate("document.documentElement.scrollHeight") <= 1000
    assert page.locator(CHOICES).count() <= 16
    assert_accessible(page)
