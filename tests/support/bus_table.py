"""Setting up Stop the Bus at the real club, and playing it as a person would."""

from playwright.sync_api import expect

from tests.support.card_tables import Seated, seed_where
from tests.support.matches import play_step, table_of


def bus_match(club, members, **setup):
    """Seat 0 moves first, and no clock is likely to run out."""
    seed = seed_where("stop-the-bus", len(members), lambda state: state.turn == 0)
    if setup.get("pace") != "correspondence":
        setup["turn_seconds"] = 300
    return Seated(club, "stop-the-bus", members, seed=seed, **setup)


def play_until(match_id, goal):
    while (table := table_of(match_id)).status == "playing":
        if any(getattr(table.state, name) >= value for name, value in goal.items()):
            return
        play_step(match_id)


def play_on(match, **goal):
    """Moves for every seat until the end, or until the rules' state reaches a goal: `deal=2`."""
    match.club.call(play_until, match.id, goal)


def first_swap(match, seat, *, stop=False):
    swap = match.seen(seat)["legal"][0]
    return match.move(seat, f"{swap} stop" if stop else swap)


def hand_cards(page):
    return page.get_by_role("group", name="Your hand").get_by_role("button")


def middle_cards(page):
    return page.get_by_role("group", name="The middle").get_by_role("button")


def swap_button(page):
    return page.get_by_role("button", name="Swap", exact=True)


def pick_two(page):
    expect(page.locator(".bus-prompt.yours")).to_be_visible()
    hand_cards(page).first.click()
    middle_cards(page).first.click()


def open_tab(page, name):
    if not page.locator("#side").is_visible():
        page.locator("[data-open=moves]").click()
    page.locator(f"[data-tab={name}]").click()


def settle(page):
    """Colours are judged once nothing is moving."""
    page.evaluate("Promise.allSettled(document.getAnimations().map((each) => each.finished))")
    return page
