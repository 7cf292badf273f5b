"""From sign-up to history, through the pages alone, with a restart in the middle."""

import re
import secrets

import pytest
from playwright.sync_api import expect

from tests.support.bus_table import pick_two, swap_button
from tests.support.club import PASSWORD, wait_until


def sign_up(page, name):
    page.locator("[name=username]").fill(name)
    page.locator("[name=email]").fill(f"{secrets.token_hex(6)}@example.org")
    page.locator("[name=password1]").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    expect(page).not_to_have_url(re.compile("/accounts/signup/"))


def take_turn(page):
    """Swaps and, where it may, stops the bus. False if it is not this player's turn."""
    if not page.locator(".bus-prompt.yours").count():
        return False
    # Not a click, as the showdown may put itself away at any moment.
    page.locator(".bus-showdown > .button").dispatch_event("click")
    lines = page.locator("#move-list li")
    before = lines.count()
    pick_two(page)
    stop = page.get_by_role("button", name="Swap and stop")
    (stop if stop.is_enabled() else swap_button(page)).click()
    expect(lines).not_to_have_count(before)
    return True


def cards_of(page):
    return page.locator(".bus-hand .card").evaluate_all("all => all.map((c) => c.dataset.card)")


@pytest.mark.drill
def test_two_newcomers_and_a_bot_play_across_a_restart_and_find_it_in_history(club, open_page):
    names = [f"{name} {secrets.randbelow(10**6)}" for name in ("Åsa", "Piet")]
    host = open_page(path="/accounts/signup/")
    sign_up(host, names[0])
    host.goto("/")
    host.locator("#together").get_by_role("checkbox", name="Host a table of my own").check()
    host.locator("#together").get_by_role("button", name="Stop the Bus").click()
    host.locator("#change-terms > summary").click()
    host.locator("#house-rules > summary").click()
    host.locator("[name=tokens]").select_option("1")
    host.locator("[name=live_seconds]").select_option("300")
    expect(host.locator("#facts")).to_contain_text("5 minutes a turn")
    link = host.locator("#table-link").input_value()

    guest = open_page(path=link, size="phone")
    guest.locator("#way-in").get_by_role("link", name="Sign up").click()
    sign_up(guest, names[1])
    expect(host.locator("#seats")).to_contain_text(names[1])
    host.get_by_role("button", name="Add a bot").click()
    host.get_by_role("button", name="Start with 3 players").click()
    players = (host, guest)
    for page in players:
        expect(page.locator("#table")).to_have_attribute("data-connection", "current")

    mover = wait_until(lambda: next(filter(take_turn, players), None), "a first move")
    for page in players:
        expect(page.locator("#move-list")).to_contain_text(f"{names[players.index(mover)]} swaps")
    # No deal ends before everybody has had a turn, so the match now waits for the other.
    waiting = guest if mover is host else host
    expect(waiting.locator(".bus-prompt.yours")).to_be_visible()
    held = [cards_of(page) for page in players]
    club.stop()
    try:
        for page in players:
            expect(page.locator("#connection")).to_contain_text("Connection lost")
    finally:
        club.start()
    for page in players:
        expect(page.locator("#table")).to_have_attribute("data-connection", "current")
    assert [cards_of(page) for page in players] == held
    assert take_turn(waiting)

    def play():
        for page in players:
            take_turn(page)
        return all(page.locator("#ended").is_visible() for page in players)

    wait_until(play, "the end of the match")
    match_id = link.rstrip("/").rpartition("/")[2]
    for page, name in zip(players, names, strict=True):
        expect(page.locator("#places li")).to_have_count(3)
        place = page.locator("#places .yours .place").text_content()
        page.goto("/history/?member=" + name)
        row = page.locator(".match-row", has=page.locator(f"#match-{match_id}"))
        expect(row).to_contain_text("Won" if place == "1" else f"Place {place} of 3")
