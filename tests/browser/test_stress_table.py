"""Stress in real browsers, at the real club."""

import json
import re
from itertools import pairwise, permutations

import pytest
from playwright.sync_api import expect

from games.card_names import card_name
from tests.support.browser import assert_accessible
from tests.support.card_tables import (
    Seated,
    assert_fit_for_fingers,
    assert_fits_on_its_side,
    seed_where,
)
from tests.support.secrecy import Traffic, leaks

PILE_KEYS = ("ArrowLeft", "ArrowRight")
PRESS_AT_ONCE = """(codes) => codes.forEach((code) => document.body.dispatchEvent(
    new KeyboardEvent("keydown", { code, key: code, bubbles: true })))"""


def run_on(top, cards, fits):
    """Three of the cards that can be played one on another."""
    runs = permutations(cards, 3)
    return next((run for run in runs if all(map(fits, run, (top, *run)))), None)


def good_opening(state):
    """Seat 0 has a run for the left pile and a misfit for both; seat 1 has a card for the left."""
    left, right = (draw[0] for draw in state.draw)
    own, other = state.work
    return (
        run_on(left, own, state.fits)
        and any(not state.fits(card, left) and not state.fits(card, right) for card in own)
        and any(state.fits(card, left) for card in other)
    )


def fits(view, card, top):
    return card[0] in view["neighbours"][top[0]]


class Wire:
    """Stands between a page and the club, and can keep the page's moves back."""

    def __init__(self, page):
        self.moves, self.holding, self._held = [], False, []
        page.route_web_socket(re.compile("/ws/matches/"), self._connect)

    def _connect(self, route):
        self._club = route.connect_to_server()
        route.on_message(self._pass_on)

    def _pass_on(self, text):
        move = json.loads(text).get("move")
        if move and move not in self.moves:
            self.moves.append(move)
        if move and self.holding:
            self._held.append(text)
        else:
            self._club.send(text)

    def release(self):
        self.holding = False
        while self._held:
            self._club.send(self._held.pop(0))


@pytest.fixture
def match(club):
    seed = seed_where("stress", 2, good_opening)
    return Seated(club, "stress", [club.member(), club.member()], seed=seed, turn_seconds=120)


@pytest.fixture
def race(match, open_page):
    """Seat 0's page and wire, and the view, once the first cards have been turned."""
    page = open_page(match.members[0], None, size="phone", reduced_motion="no-preference")
    wire = Wire(page)
    for seat in (0, 1):
        match.move(seat, "ready")
    match.hurry()
    view = match.until(lambda seen: seen["wait"]["kind"] == "race")["view"]
    return match.visit(page), wire, view


def work_card(page, card):
    return page.locator(f".near .stress-slot[data-code='{card}']")


def pile(page, index):
    return page.locator(".stress-pile").nth(index)


def play(page, card, index):
    work_card(page, card).tap()
    pile(page, index).tap()


def shown_work(page):
    return page.locator(".near .stress-slot").evaluate_all("all => all.map(s => s.dataset.code)")


@pytest.mark.every_time
def test_a_whole_match_by_keys_and_by_taps_shows_no_face_down_card(match, open_page):
    pages = [
        open_page(member, None, size=size)
        for member, size in zip(match.members, ("desktop", "phone"), strict=True)
    ]
    traffic = [Traffic(page) for page in pages]
    keys, taps = map(match.visit, pages)
    assert_accessible(taps)
    keys.keyboard.press("r")
    expect(taps.locator(".far .seat-note")).to_have_text("Ready")
    taps.get_by_role("button", name="I am ready").tap()
    expect(keys.locator(".stress-count")).to_have_text(re.compile("[123]"))
    assert_accessible(keys)

    reloaded = False
    while (seen := match.seen())["status"] == "playing":
        if seen["wait"]["kind"] == "count":
            match.hurry()
            continue
        if seen["step"] > 20 and not reloaded:
            reloaded = True
            for page in pages:
                match.visit(page)
            assert_accessible(keys)
        seat = seen["wait"]["seats"][seen["step"] % len(seen["wait"]["seats"])]
        _, card, _, top = next(m for m in match.seen(seat)["legal"] if " " in m).split()
        index = [centre["top"] for centre in seen["view"]["centre"]].index(top)
        expect(pile(pages[seat], index)).to_have_attribute("data-code", top)
        expect(work_card(pages[seat], card)).to_be_enabled()
        if seat == 0:
            keys.keyboard.press(str(seen["view"]["seats"][0]["work"].index(card) + 1))
            keys.keyboard.press(PILE_KEYS[index])
        else:
            play(taps, card, index)
        match.until(lambda now, before=seen: now["step"] > before["step"])

    for page in pages:
        expect(page.locator("#ended")).to_be_visible()
    assert_accessible(taps)
    record = match.record()
    assert not any(move.get("missed") for move in record["moves"])
    for seat, seen in enumerate(traffic):
        assert seen.count("page") == 2
        assert seen.count("frame") > 30
        assert leaks(seen.received, record, seat) == []

    # The check can fail: on the next card of a draw pile.
    next_card = record["shuffles"][0].split()[4]
    planted = ("frame", json.dumps({"step": 0, "view": {"next": next_card}}))
    assert leaks([planted, *traffic[0].received], record, 0) == [("frame", 0, next_card)]


def test_a_run_does_not_wait_for_the_network_and_gaps_refill_in_place(match, race):
    page, wire, view = race
    work, top = view["seats"][0]["work"], view["centre"][0]["top"]
    run = run_on(top, work, lambda card, on: fits(view, card, on))
    assert_fit_for_fingers(page.locator("button.stress-slot"))
    assert_fits_on_its_side(page, page.locator("button.stress-slot, button.stress-pile"))

    wire.holding = True
    for card in run:
        play(page, card, 0)
        expect(pile(page, 0)).to_have_accessible_name(f"Left pile: {card_name(card)}")
    assert match.seen()["view"] == view
    wire.release()

    expect(page.locator(".near .stress-slot[data-code='']")).to_have_count(0)
    assert wire.moves == [
        f"play {card} on {on}" for card, on in zip(run, (top, *run), strict=False)
    ]
    assert shown_work(page) == match.seen()["view"]["seats"][0]["work"]

    page.get_by_label("Sorted").check()
    ranks = ["A23456789TJQK".index(card[0]) for card in shown_work(match.visit(page))]
    assert ranks == sorted(ranks)


def test_a_lost_race_slides_the_whole_run_back_unpunished_and_both_see_it(match, race, open_page):
    page, wire, view = race
    other = match.visit(open_page(match.members[1], None))
    work, top = view["seats"][0]["work"], view["centre"][0]["top"]
    run = run_on(top, work, lambda card, on: fits(view, card, on))
    winner = next(card for card in view["seats"][1]["work"] if fits(view, card, top))

    wire.holding = True
    for card in run[:2]:
        play(page, card, 0)
    match.move(1, f"play {winner} on {top}")
    expect(pile(page, 0)).to_have_attribute("data-code", winner)
    assert shown_work(page) == work
    wire.release()

    expect(page.locator("#announcer")).to_contain_text("Another card got there first.")
    for each in (page, other):
        expect(each.locator("#announcer")).to_contain_text(f"too late with the {card_name(run[0])}")
    assert not match.seen()["mine"]["locked_until"]


def test_a_card_picked_for_a_top_that_is_then_covered_is_no_misfit(match, race):
    page, wire, view = race
    top = view["centre"][0]["top"]
    card = next(card for card in view["seats"][0]["work"] if fits(view, card, top))
    winner = next(card for card in view["seats"][1]["work"] if fits(view, card, top))

    work_card(page, card).tap()
    match.move(1, f"play {winner} on {top}")
    expect(pile(page, 0)).to_have_attribute("data-code", winner)
    pile(page, 0).tap()

    expect(page.locator("#announcer")).to_contain_text("Another card got there first.")
    assert wire.moves == [f"play {card} on {top}"]
    assert not match.seen()["mine"]["locked_until"]


def test_the_piles_cover_no_work_card_on_a_short_phone_with_the_rules_explained(race):
    page, _, _ = race
    page.set_viewport_size({"width": 375, "height": 553})
    expect(page.locator("#coach")).to_be_visible()
    rows = [
        page.locator(row).bounding_box()
        for row in (".far .stress-work", ".stress-piles", ".near .stress-work")
    ]
    assert all(upper["y"] + upper["height"] <= lower["y"] for upper, lower in pairwise(rows))
    assert_fit_for_fingers(page.locator(".near .stress-slot, .stress-pile"))


def test_a_misfit_locks_the_player_for_a_moment(match, race):
    page, wire, view = race
    work, top = view["seats"][0]["work"], view["centre"][0]["top"]
    misfit = next(card for card in work if not fits(view, card, top))
    good = next(card for card in work if fits(view, card, top))
    digits = [f"Digit{work.index(card) + 1}" for card in (misfit, good)]

    page.evaluate(PRESS_AT_ONCE, [digits[0], "ArrowLeft", digits[1], "ArrowLeft"])
    expect(page.locator("#announcer")).to_contain_text("That card does not fit there.")
    assert wire.moves == [f"play {misfit} on {top}"]
    assert shown_work(page) == work

    expect(page.locator(".stress")).not_to_have_class(re.compile("locked"))
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#announcer")).to_contain_text(f"{card_name(good)} on the left")


def test_a_dragged_card_counts_where_it_is_released(match, race):
    page, wire, view = race
    top = view["centre"][0]["top"]
    card = next(card for card in view["seats"][0]["work"] if fits(view, card, top))

    work_card(page, card).hover()
    home = work_card(page, card).bounding_box()
    target = pile(page, 0).bounding_box()
    over_pile = target["x"] + target["width"] / 2, target["y"] + target["height"] / 2
    page.mouse.down()
    page.mouse.move(*over_pile, steps=4)
    expect(pile(page, 0)).to_have_class(re.compile("target"))
    page.mouse.move(home["x"] + 20, home["y"] + 40, steps=2)
    page.mouse.up()
    assert wire.moves == []

    page.mouse.down()
    page.mouse.move(*over_pile, steps=4)
    page.mouse.up()
    expect(page.locator("#announcer")).to_contain_text(f"{card_name(card)} on the left")
    assert wire.moves == [f"play {card} on {top}"]


def test_a_second_thumb_plays_the_card_that_the_first_still_holds(match, race):
    page, _, view = race
    top = view["centre"][0]["top"]
    card = next(card for card in view["seats"][0]["work"] if fits(view, card, top))
    boxes = [work_card(page, card).bounding_box(), pile(page, 0).bounding_box()]
    thumbs = [{"id": at, "x": box["x"] + 30, "y": box["y"] + 40} for at, box in enumerate(boxes)]
    screen = page.context.new_cdp_session(page)

    for kind, points in (("Start", thumbs[:1]), ("Start", thumbs), ("End", thumbs[1:])):
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    expect(page.locator("#announcer")).to_contain_text(f"{card_name(card)} on the left")
