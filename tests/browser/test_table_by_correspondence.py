"""Coming back to a table after hours or days."""

import json
import re

import pytest
from playwright.sync_api import expect

from games.models import Match
from tests.support.boxes import layout_faults, restyle
from tests.support.browser import assert_accessible
from tests.support.bus_table import (
    bus_match,
    first_swap,
    open_tab,
    pick_two,
    settle,
    swap_button,
)
from tests.support.card_tables import assert_fit_for_fingers


def grow_old(match_id):
    timing = Match.objects.get(pk=match_id).timing
    for moment in ("started", "due"):
        timing["clocks"][0][moment] -= 15 * 86400
    Match.objects.filter(pk=match_id).update(timing=timing)


def test_a_member_catches_up_confirms_a_move_and_goes_on_to_the_next_match(club, open_page):
    members = [club.member(time_zone="Asia/Tokyo", time_zone_known=True), club.member()]
    match, second = (bus_match(club, members, pace="correspondence") for _ in range(2))
    first_swap(match, 0, stop=True)
    first_swap(match, 1)
    first_swap(match, 1)
    step = match.seen()["step"]
    page = match.visit(open_page(members[0], None, size="phone"))
    expect(page.locator("#catch-up")).to_contain_text("a token")
    expect(page.locator("#onward")).to_contain_text("Move by")
    expect(page).to_have_title(re.compile(r"^\(2\)"))
    assert_accessible(page)
    pick_two(page)
    swap_button(page).click()
    assert_accessible(settle(page))
    page.get_by_role("button", name="Back", exact=True).click()
    assert match.seen()["step"] == step
    swap_button(page).click()
    page.get_by_role("button", name="Confirm").click()
    expect(page.locator("#onward")).to_contain_text("1 other match waits for you.")
    assert match.seen()["step"] == step + 1
    expect(page.locator("#catch-up")).to_be_hidden()
    page.get_by_role("link", name="Next match").click()
    expect(page).to_have_url(re.compile(second.id))


@pytest.mark.parametrize("language", ["en", "sv", "nl", "fr"])
def test_the_way_on_is_readable_for_a_player_who_is_out(club, open_page, language):
    members = [club.member(language=language), club.member(), club.member()]
    match, _waiting = (bus_match(club, members, pace="correspondence") for _ in range(2))
    match.move(0, "leave")
    page = match.visit(open_page(members[0], None, size="phone"))
    expect(page.locator("#onward [data-own-place]")).to_be_visible()
    expect(page.locator("#onward .button:visible")).to_have_count(2)
    for size, text_size in ((360, 740), 100), ((320, 568), 200), ((1280, 800), 100):
        restyle(page, size, text_size)
        assert layout_faults(page, "#onward") == []
        assert page.locator("#onward > p").bounding_box()["width"] > 200
        assert_fit_for_fingers(page.locator("#onward .button:visible"))


@pytest.mark.parametrize("link", ["#next-match", ".turn-link"])
def test_skipping_leads_round_all_the_matches_that_wait(club, open_page, link):
    members = [club.member(), club.member()]
    # Turn times days apart keep their order, whatever quiet hours do to the deadlines.
    first, *later = (
        bus_match(club, members, pace="correspondence", turn_seconds=days * 86400)
        for days in (1, 3, 5)
    )
    page = first.visit(open_page(members[0], None, size="phone"))
    for match in (*later, first):
        page.locator(link).click()
        expect(page).to_have_url(re.compile(match.id))
        expect(page.locator("#next-match")).to_be_visible()


def test_the_turn_count_keeps_a_player_at_the_only_table_that_waits(club, open_page):
    members = [club.member(), club.member()]
    match = bus_match(club, members, pace="correspondence")
    page = match.visit(open_page(members[0], None, size="phone"))
    with page.expect_navigation():
        page.locator(".turn-link").click()
    expect(page).to_have_url(re.compile(match.id))


def test_a_member_who_turned_confirmation_off_moves_at_once(club, open_page):
    members = [club.member(confirm_moves=False), club.member()]
    match = bus_match(club, members, pace="correspondence")
    page = match.visit(open_page(members[0], None))
    pick_two(page)
    swap_button(page).click()
    expect(page.locator("#onward")).to_contain_text("No other match waits for you.")


def test_a_forgotten_tab_is_not_looking_until_somebody_stirs(club, open_page):
    match = bus_match(club, [club.member(), club.member()], pace="correspondence")
    page, sent = open_page(match.members[1], None), []
    page.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(text)))
    match.visit(page).mouse.move(5, 300)
    match.until(lambda seen: seen["mine"]["seen"] == seen["revision"], seat=1)
    page.clock.set_system_time(match.seen()["now"] / 1000 + 3600)
    revision = first_swap(match, 0)["revision"]
    expect(page.locator(".bus-prompt.yours")).to_be_visible()
    assert max(json.loads(text).get("revision", 0) for text in sent) < revision
    page.mouse.move(9, 310)
    match.until(lambda seen: seen["mine"]["seen"] == revision, seat=1)


def test_an_away_member_is_marked_and_a_silent_one_gets_the_stand_in_even_from_one_who_is_out(
    club, open_page
):
    members = [club.member(), club.member(), club.member(away_until="2099-06-15T12:00:00Z")]
    match = bus_match(club, members, pace="correspondence", remind_only=True)
    match.move(1, "leave")
    club.call(grow_old, match.id)
    page = match.visit(open_page(members[1], None))
    expect(page.locator(".seat[data-seat='2']")).to_contain_text("Away until 15 Jun")
    open_tab(page, "options")
    page.locator("#players").get_by_role("button", name="Call the stand-in").click()
    expect(page.locator(".seat[data-seat='0']")).to_contain_text("Stand-in")
