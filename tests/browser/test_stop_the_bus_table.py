"""The Stop the Bus table in real browsers, at the real club."""

import json

import pytest
from playwright.sync_api import expect

from games.card_names import card_name
from tests.support.browser import assert_accessible
from tests.support.bus_table import (
    bus_match,
    first_swap,
    hand_cards,
    middle_cards,
    open_tab,
    pick_two,
    play_on,
    settle,
    swap_button,
)
from tests.support.card_tables import Seated, assert_fit_for_fingers, assert_fits_on_its_side
from tests.support.secrecy import Traffic, leaks, sights

OVERLAPS = """(elements) => {
    const boxes = elements.map((element) => element.getBoundingClientRect());
    const off = (a) => a.left < 0 || a.right > innerWidth || a.top < 0 || a.bottom > innerHeight;
    const meet = (a, b) =>
        a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    return elements
        .filter((_, i) => off(boxes[i]) || boxes.some((other) => meet(boxes[i], other)))
        .map((element) => element.textContent);
}"""


def tab_to(page, target):
    for _ in range(30):
        if target.evaluate("(element) => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {target}.")


def test_a_match_is_played_to_its_end_by_keyboard_and_told_in_words(club, open_page):
    match = bus_match(club, [club.member(), club.member()], options={"tokens": 2})
    page = match.visit(open_page(match.members[0], None, reduced_motion="no-preference"))
    view = match.seen()["view"]
    gave, took = view["seats"][0]["hand"][1], view["middle"][0]
    tab_to(page, middle_cards(page).first)
    page.keyboard.press("Space")
    tab_to(page, hand_cards(page).first)
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    tab_to(page, swap_button(page))
    page.keyboard.press("Enter")
    told = page.locator("#announcer")
    expect(told).to_contain_text(f"swaps {card_name(gave)} for {card_name(took)}.")
    first_swap(match, 1)
    expect(told).to_contain_text(f"You hold {card_name(view['seats'][0]['hand'][0])}")
    expect(swap_button(page)).to_be_focused()

    while (seen := match.seen())["status"] == "playing":
        if seen["view"]["turn"] == 1:
            first_swap(match, 1)
            continue
        expect(page.locator(".bus-sign")).to_contain_text(f"Deal {seen['view']['deal']}")
        expect(page.locator(".bus-prompt.yours")).to_be_attached()
        page.keyboard.press("Escape")
        for key in "14b":
            page.keyboard.press(key)
        match.until(lambda now, step=seen["step"]: now["step"] > step)
    last = seen["view"]["showdown"]["hands"][0]["cards"]
    ranks = [card[0] for card in last]
    last.sort(key=lambda card: (-ranks.count(card[0]), "AKQJT98765432".index(card[0])))
    expect(told).to_contain_text(", ".join(map(card_name, last)))
    expect(page.locator("#verdict")).to_be_focused()


@pytest.mark.every_time
def test_no_hidden_card_reaches_a_player_or_an_onlooker(club, open_page):
    match = bus_match(club, [club.member() for _ in range(3)], options={"tokens": 2})
    pages = {0: open_page(match.members[0], None), None: open_page(None, None)}
    traffic = {seat: Traffic(page) for seat, page in pages.items()}
    for page in pages.values():
        match.visit(page)
    pick_two(pages[0])
    swap_button(pages[0]).click()
    match.until(lambda now: now["step"] == 1)
    reloaded = False
    while (seen := match.seen())["status"] == "playing":
        if seen["view"]["deal"] == 2 and not reloaded:
            reloaded = True
            for page in pages.values():
                match.visit(page)
        view = seen["view"]
        stop = view["stopper"] is None and view["seats"][view["turn"]]["turns_taken"] > 0
        first_swap(match, view["turn"], stop=stop)
    for page in pages.values():
        expect(page.locator("#verdict")).to_be_visible()

    record = match.record()
    for seat, got in traffic.items():
        assert got.count("page") == 2
        assert got.count("frame") > 5
        assert leaks(got.received, record, seat) == []

    # The check can fail: on another seat's traffic, and on a hand after a showdown.
    assert {kind for kind, _, _ in leaks(traffic[0].received, record, 1)} >= {"page", "frame"}
    step = len(record["moves"]) - 1
    hidden = min(sights(record, view["turn"])[step] - sights(record, None)[step])
    planted = ("frame", json.dumps({"step": step, "view": {"seats": [{"hand": [hidden]}]}}))
    assert leaks([planted], record, None) == [("frame", step, hidden)]


@pytest.mark.parametrize(("size", "scheme"), [("phone", "light"), ("desktop", "dark")])
def test_every_phase_is_accessible(club, open_page, size, scheme):
    options = {"tokens": 2, "stake": 5}
    match = bus_match(club, [club.member() for _ in range(3)], options=options, rated=True)
    page = open_page(match.members[0], None, size=size, color_scheme=scheme)
    match.visit(page)
    pick_two(page)
    assert_accessible(settle(page))
    page.get_by_role("button", name="Swap and stop").click()
    expect(page.locator(".bus-sign")).to_have_text("Last turns")
    assert_accessible(settle(page))
    play_on(match, deal=2)
    expect(page.locator(".bus-showdown li")).to_have_count(3)
    assert_accessible(settle(page))
    for tab in ("moves", "options"):
        open_tab(page, tab)
        assert_accessible(page)
    play_on(match)
    expect(page.locator("#verdict")).to_be_visible()
    expect(page.get_by_role("link", name="Review")).to_be_visible()
    winner = page.locator("#places li").first
    expect(winner).to_contain_text("Gains 20 points")
    change = next(seat["rating_change"] for seat in match.seen()["seats"] if seat["place"] == 1)
    expect(winner).to_contain_text(f"+{change}")
    assert_accessible(settle(page))


def test_the_cut_is_shown_and_a_showdown_names_each_hand_and_can_be_read_again(club, open_page):
    options = {"stand_on_last_turn": True}
    match = bus_match(club, [club.member(), club.member()], options=options, pace="correspondence")
    page = match.visit(open_page(match.members[1], None, size="phone"))
    missed = page.locator("#catch-up-all")
    expect(missed).to_contain_text(f"{match.members[1].name} has the lowest")
    match.move(0, "stop")
    page.get_by_role("button", name="Stand", exact=True).click()
    page.get_by_role("button", name="Confirm").click()
    shown = match.until(lambda seen: seen["view"]["showdown"])["view"]["showdown"]
    page.locator(".bus-showdown > .button").click()
    expect(page.locator(".bus-showdown")).to_be_hidden()
    page.get_by_role("button", name="Last showdown").click()
    for hand in shown["hands"]:
        row = page.locator(".bus-showdown li", has_text=match.members[hand["seat"]].name)
        named = {"high_card": " high", "three_of_a_kind": "three", "running_flush": "running flush"}
        expect(row).to_contain_text(named.get(hand["kind"], hand["kind"]), ignore_case=True)
        for card in hand["cards"]:
            expect(row.get_by_role("img", name=card_name(card))).to_be_visible()
        expect(row.get_by_text("Lowest")).to_have_count(shown["lowest"].count(hand["seat"]))
    expect(page.locator(".bus-pot")).to_have_text(f"Pot: {len(shown['lowest'])}")


@pytest.mark.parametrize("seats", [2, 5, 8, 16])
def test_the_seats_fit_one_phone_screen(club, open_page, seats):
    members = [club.member(), club.member()]
    setup = {"options": {"tokens": 5}, "pace": "correspondence"}
    match = Seated(club, "stop-the-bus", members, bots=[("plain", "")] * (seats - 2), **setup)
    page = match.visit(open_page(members[0], None, size="phone"))
    page.locator("#catch-up").get_by_role("button", name="Dismiss").click()
    expect(page.locator(".seat")).to_have_count(seats)
    pieces = page.locator(".seat-plate, .card-button, .bus-actions, .bus-facts")
    assert pieces.evaluate_all(OVERLAPS) == []
    assert_fit_for_fingers(page.locator(".card-button"))
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert_fits_on_its_side(page, page.locator(".card-button"))
    if seats == 16:
        assert_accessible(page)
        page.goto("about:blank")
        play_on(match, deal=2)
        match.visit(page)
        page.locator("#catch-up").get_by_role("button", name="Dismiss").click()
        page.get_by_role("button", name="Last showdown").click()
        expect(page.locator(".bus-showdown li")).to_have_count(16)
        assert page.locator(".bus-showdown li").evaluate_all(OVERLAPS) == []


def test_an_onlooker_sees_no_hand_and_has_nothing_to_press(club, open_page):
    match = bus_match(club, [club.member(), club.member()])
    page = match.visit(open_page(None, None))
    expect(page.locator(".seat-cut")).to_have_count(2)
    first_swap(match, 0)
    expect(page.locator(".bus-latest")).to_contain_text(f"{match.members[0].name} swaps")
    expect(page.locator(":is(.bus-hand, .seat-cards) .back")).to_have_count(6)
    expect(page.locator("#stage").get_by_role("button")).to_have_count(0)
    embedded = json.loads(page.locator("#first-message").text_content())
    assert [seat["hand"] for seat in embedded["view"]["seats"]] == [None, None]


def test_a_first_practice_match_gives_tips_and_a_hint_that_can_be_played(club, open_page):
    member = club.member()
    match = Seated(club, "stop-the-bus", [member], bots=[("plain", "")] * 2, options={"tokens": 2})
    match.until(lambda seen: seen["view"]["turn"] == 0)
    page = match.visit(open_page(member, None, size="phone"))
    words = page.locator("#coach-words")
    expect(words).to_contain_text("swap", ignore_case=True)
    with page.expect_response("**/hint") as answer:
        page.get_by_role("button", name="Hint").click()
    expect(words).to_have_text(answer.value.json()["reason"])
    assert_accessible(settle(page))
    step = match.seen()["step"]
    page.locator(".hinted").click()
    match.until(lambda seen: seen["step"] > step)
    match.move(0, "leave")
    expect(page.locator("#coach")).to_be_hidden()
    assert match.record()["moves"][step]["move"] == answer.value.json()["move"]


def test_one_who_is_out_is_shown_the_way_on_while_others_play(club, open_page):
    match = bus_match(club, [club.member() for _ in range(3)], options={"tokens": 1})
    page = match.visit(open_page(match.members[0], None, size="phone"))
    way_on = page.locator("#out").get_by_role("link", name="Lobby")
    expect(way_on).to_be_hidden()
    match.move(0, "leave")
    expect(way_on).to_be_visible()
    play_on(match)
    expect(way_on).to_be_hidden()
