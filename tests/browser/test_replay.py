"""Looking back at a match, on the table that it was played on."""

import re

import pytest
from playwright.sync_api import expect

from games.rules import GAMES
from tests.support.browser import assert_accessible
from tests.support.bus_table import bus_match, first_swap, play_on, settle
from tests.support.card_tables import Seated


def open_cards(page):
    return page.locator(":is(.bus-hand, .seat-cards) [data-card]")


def test_a_finished_match_is_stepped_scrubbed_played_and_linked_with_any_eyes(club, open_page):
    match = bus_match(club, [club.member() for _ in range(3)], options={"tokens": 2})
    play_on(match)
    frames = club.api(match.members[0], "GET", f"/matches/{match.id}/replay?eyes=all")["frames"]
    second_deal = next(frame["step"] for frame in frames if frame["view"]["deal"] == 2)
    page = open_page(match.members[0], None, size="phone")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    match.visit(page)
    assert not [url for url in asked if "replay" in url]

    page.locator("#side").get_by_role("button", name="Replay").click()
    slider = page.get_by_role("slider")
    expect(page.locator(".seat-cut")).to_have_count(3)
    expect(open_cards(page)).to_have_count(3)
    page.keyboard.press("ArrowRight")
    expect(slider).to_have_value("1")
    page.get_by_role("button", name="Next deal").click()
    expect(slider).to_have_value(str(second_deal))
    expect(page.locator(".bus-showdown")).to_contain_text("Showdown of deal 1")
    slider.fill("2")
    expect(page.locator(".bus-showdown")).to_be_hidden()
    page.get_by_label("Whose cards to show").select_option("all")
    expect(open_cards(page)).to_have_count(9)
    assert_accessible(settle(page))
    page.get_by_label("Whose cards to show").select_option("1")
    expect(page).to_have_url(re.compile(r"\?step=2&eyes=1$"))

    visitor = open_page(path=page.url, reduced_motion="no-preference")
    expect(visitor.get_by_role("slider")).to_have_value("2")
    shown = open_cards(visitor).evaluate_all("all => all.map((card) => card.dataset.card)")
    assert shown == frames[2]["view"]["seats"][1]["hand"]
    visitor.get_by_role("button", name="Play the moves").click()
    expect(visitor.get_by_role("slider")).not_to_have_value(re.compile("^[23]$"))
    visitor.locator("#move-list [data-step='1']").first.click()
    expect(visitor.get_by_role("slider")).to_have_value("1")
    assert_accessible(settle(visitor))


def test_a_player_looks_back_with_their_own_eyes_and_is_called_back_for_a_turn(club, open_page):
    match = bus_match(club, [club.member(), club.member()])
    first_swap(match, 0)
    page = open_page(match.members[0], f"{match.path}?step=99&eyes=all")
    expect(page.get_by_role("slider")).to_have_value("1")
    expect(page.locator("#replay-eyes option")).to_have_text(["What I knew", "No hands"])
    expect(open_cards(page)).to_have_count(3)
    first_swap(match, 1)
    expect(page.locator(".bus-prompt.yours")).to_be_visible()
    expect(page.locator("#replay")).to_be_hidden()
    expect(page.locator("#move-list li", has_text="swaps")).to_have_count(2)


@pytest.mark.parametrize("game", GAMES)
def test_every_game_draws_each_frame_of_its_replay(club, open_page, game):
    match = Seated(club, game, [club.member() for _ in range(GAMES[game].seats[0])])
    play_on(match, step=25)
    while match.seen()["status"] == "playing":
        match.move(next(s for s in range(len(match.members)) if match.seen(s)["legal"]), "leave")
    page = open_page(match.members[0], f"{match.path}?step=0&eyes=all")
    expect(page.locator("#replay")).to_be_visible()
    steps = match.seen()["step"]
    page.locator("[data-go=on]").evaluate("(on, n) => { while (n--) on.click(); }", steps)
    expect(page.get_by_role("slider")).to_have_value(str(steps))
    expect(page.locator("#move-list")).not_to_contain_text(re.compile("undefined|null|%\\("))
