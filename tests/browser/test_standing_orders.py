"""Correspondence in few visits and few taps, and coming back to what was missed."""

import re

from playwright.sync_api import expect

from games.card_names import card_name
from tests.support.browser import assert_accessible
from tests.support.bus_table import bus_match, first_swap, pick_two, swap_button
from tests.support.card_tables import Seated, assert_fit_for_fingers
from tests.support.next_visit import next_visit

MOST_TAPS = {"allow": 1, "pass": 1, "challenge": 2, "true card": 2, "bluff": 5}
COUNT_TAPS = 'window.taps = 0; addEventListener("pointerdown", () => window.taps++, true)'


def kind_of(move):
    verb, *cards = move.replace(" as ", " ").split()
    return verb if not cards else "true card" if cards[0] == cards[1] else "bluff"


def open_the_offer(page):
    """It waits for the missed moves to be read."""
    missed, offer = page.locator("#catch-up"), page.get_by_role("button", name="See how")
    expect(missed.or_(offer).filter(visible=True)).to_have_count(1)
    if missed.is_visible():
        missed.get_by_role("button", name="Dismiss").click()
    offer.click()


def make(page, move):
    verb, *cards = move.replace(" as ", " ").split()
    if cards:
        card, claim = cards
        page.get_by_role("group", name="Your hand").get_by_role(
            "button", name=card_name(card)
        ).click()
        for part in (
            page.locator(f".bluff-suits:visible input[value={claim[1]}]"),
            page.get_by_role("radio", name=card_name(claim)),
        ):
            if part.count():
                part.check()
    page.locator(f".bluff-{verb}").click()
    if kind_of(move) in ("bluff", "challenge"):
        page.get_by_role("button", name="Confirm").click()


def test_a_four_seat_deal_with_the_offered_orders_takes_no_needless_tap(club, open_page):
    members = [club.member() for _ in range(4)]
    match = Seated(club, "bluffstopp", members, seed="deal 5", pace="correspondence")
    pages = [match.visit(open_page(member, None, size="phone")) for member in members]
    for seat, page in enumerate(pages):
        open_the_offer(page)
        expect(page.get_by_role("radio", name="Quiet")).to_be_checked()
        expect(page.get_by_role("checkbox", name="Challenge for me")).to_be_checked()
        if seat == 0:
            assert_accessible(page)
        page.get_by_role("button", name="Use these").click()
        expect(page.locator("#orders-offer")).to_be_hidden()
        page.evaluate(COUNT_TAPS)
    kinds = []
    while visit := club.call(next_visit, match.id):
        step, seat, move = visit
        kinds.append(kind_of(move))
        expect(pages[seat].locator(f"#move-list [data-step='{step}']").first).to_be_attached()
        make(pages[seat], move)
        match.until(lambda seen, step=step: seen["step"] > step)
    taps = sum(page.evaluate("taps") for page in pages)
    assert len(kinds) < taps <= sum(MOST_TAPS[kind] for kind in kinds)


def test_the_next_match_comes_by_itself_after_swapping_all_by_keyboard(club, open_page):
    members = [club.member(confirm_moves=False), club.member()]
    setup = {"pace": "correspondence", "options": {"swap_all": True}}
    match, second = (bus_match(club, members, **setup) for _ in range(2))
    middle = match.seen()["view"]["middle"]
    page = match.visit(open_page(members[0], None, size="phone"))
    open_the_offer(page)
    page.get_by_role("checkbox", name="open the next match").check()
    page.get_by_role("button", name="Use these").click()
    second.until(lambda seen: seen["mine"]["last_swap"])
    assert_fit_for_fingers(page.locator(".bus-actions button"))
    page.keyboard.press("a")
    expect(page.locator(".bus [aria-pressed=true]")).to_have_count(7)
    page.keyboard.press("s")
    expect(page).to_have_url(re.compile(second.id))
    assert match.seen()["view"]["seats"][0]["hand"] == middle
    expect(page.locator("#orders-offer")).to_be_hidden()
    page.get_by_role("button", name="All three").click()
    page.get_by_role("button", name="Swap and stop").click()
    assert second.until(lambda seen: seen["step"])["view"]["stopper"] == 0


def test_the_missed_moves_cover_nothing_and_are_all_there(club, open_page):
    members = [club.member() for _ in range(9)]
    match = bus_match(club, members, pace="correspondence")
    for seat in range(9):
        first_swap(match, seat)
    page = match.visit(open_page(members[0], None, size="phone"))
    strip = page.locator("#catch-up")
    expect(page.locator("#catch-up-all").get_by_text(" swaps ")).to_have_count(9)
    for width, height in ((1440, 900), (740, 340), (360, 640), (360, 740)):
        page.set_viewport_size({"width": width, "height": height})
        box = strip.bounding_box()
        assert box["y"] + box["height"] <= page.locator("#stage").bounding_box()["y"] + 1
    page.get_by_role("button", name="Read every move").click()
    page.get_by_role("button", name="Watch these moves").click()
    expect(page.locator("#replay-words")).to_contain_text("1/9")
    expect(page.locator("#replay")).to_be_hidden()
    pick_two(page)
    expect(swap_button(page)).to_have_attribute("aria-disabled", "false")
