"""An evening through the pages alone: nobody reloads, and nobody looks for their table."""

import re

from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.tournaments import decide

AT_A_TABLE = re.compile("/matches/")


def test_players_are_carried_to_their_tables_and_on_to_the_podium(club, open_page):
    members = [club.member(name) for name in ("Åsa", "Piet")]
    host = open_page(members[0], "/tournaments/new/", size="phone")
    host.get_by_label("Name").fill("Friday cards")
    host.get_by_label("Starts").fill("")
    before = host.locator("#length").inner_text()
    host.get_by_label("Rounds", exact=True).fill("2")
    expect(host.locator("#length")).not_to_have_text(before)
    assert_accessible(host)
    host.get_by_role("button", name="Set it up").click()
    host.get_by_role("button", name="Count me in").click()
    expect(host.get_by_text("You are checked in")).to_be_visible()
    link = host.url
    other = open_page(members[1], link)
    other.get_by_role("button", name="Count me in").click()
    screen = open_page(None, f"{link}screen/", reduced_motion="no-preference")
    host.get_by_role("button", name="Start now").click()

    for number in (1, 2):
        for page in (host, other):
            expect(page).to_have_url(AT_A_TABLE)
            expect(page.locator(".table-title")).to_contain_text(f"Round {number}")
            expect(page.locator(".bus-hand .card")).to_have_count(3)
        expect(screen.locator("#state")).to_contain_text(f"Round {number} of 2")
        assert screen.locator(".card").count() == 0
        club.call(decide, host.url.split("/")[-2])
        for page in (host, other):
            expect(page).to_have_url(link)
        if number == 1:
            expect(other.locator("#state .countdown")).to_have_text(re.compile(r"0:\d\d"))
            expect(other.locator(".standings tbody tr").first).to_contain_text("Åsa")
            assert_accessible(host)
            other.goto("/rules/")
            host.get_by_text("For the organiser").click()
            host.get_by_role("button", name="Start the next round now").click()
            other.get_by_role("link", name="Go to the table").click()

    for page in (host, screen):
        expect(page.locator(".podium .step-1")).to_contain_text("Åsa")
        assert_accessible(page)
