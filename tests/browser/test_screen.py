"""The screen in a browser at 1080p: following a player, and reading it across a room."""

import pytest
from playwright.sync_api import expect

from tests.support.boxes import layout_faults
from tests.support.browser import assert_accessible
from tests.support.bus_table import bus_match, open_tab, play_on
from tests.support.card_tables import Seated, assert_fit_for_fingers
from tests.support.matches import move_for, play_step, table_of
from tests.support.screens import FULL_HD, open_tv, screen_faults
from tests.support.tournaments import decide

LONGEST = "Jean-Baptiste de la Fontaine"
COUNT_SOUNDS = """() => {
    const { start } = AudioScheduledSourceNode.prototype;
    globalThis.tones = 0;
    OscillatorNode.prototype.start = function (when) { tones += 1; start.call(this, when); };
}"""


@pytest.fixture(scope="module")
def family(club):
    return [club.member(name) for name in (LONGEST, *(f"Cousin {n}" for n in range(15)))]


def wait_for_table(tv, seats):
    expect(tv.locator(f"#table[data-seats='{seats}'][data-connection=current]")).to_be_visible()


def lay_a_card(match_id):
    while table_of(match_id).wait.kind != "hold":
        play_step(match_id)


def challenge_a_card(match_id):
    lay_a_card(match_id)
    move_for(match_id, table_of(match_id).wait.seats[0], "challenge")


def start_the_race(match_id):
    while table_of(match_id).wait.kind != "race":
        play_step(match_id)


def test_it_is_paired_and_follows_a_player_through_a_restart(club, open_page):
    host, friend = club.member("Åsa"), club.member("Bo")
    tv = open_page(None, "/screen/", size=FULL_HD)
    assert screen_faults(tv) == []
    assert_accessible(tv)
    tv.evaluate(COUNT_SOUNDS)
    tv.keyboard.press("Enter")
    expect(tv.get_by_text("Press a key for sound")).to_have_count(0)
    match = Seated(club, "stop-the-bus", [host], seats=2, visibility="private", turn_seconds=300)
    phone = open_page(host, match.path, size="phone")
    phone.get_by_role("link", name="Big screen").click()
    phone.get_by_label("The code on the screen").fill(tv.locator("#code").inner_text())
    assert_accessible(phone)
    phone.get_by_role("button", name="Pair the screen").click()
    expect(tv.locator("#waiting-room")).to_contain_text("Åsa")
    assert screen_faults(tv) == []

    club.api(friend, "POST", f"/matches/{match.id}/join", {})
    wait_for_table(tv, 2)
    expect(tv.locator("#turn")).to_contain_text("to play")
    expect(tv.locator(".card[data-card]:visible")).to_have_count(3)
    open_tab(match.visit(phone), "options")
    phone.get_by_label("Just my hand").check()
    phone.reload()
    expect(phone.locator(".bus-hand .card")).to_have_count(3)
    expect(phone.locator(".ring .seat")).to_be_hidden()
    assert phone.locator(".bus-hand .card").first.bounding_box()["width"] > 95
    assert_fit_for_fingers(phone.locator(".bus-actions .button:visible"))
    assert layout_faults(phone, ".bus-actions") == []
    phone.goto("about:blank")

    club.stop()
    try:
        expect(tv.locator("#offline")).to_be_visible()
    finally:
        club.start()
    wait_for_table(tv, 2)
    club.call(decide, match.id)
    expect(tv.locator("#result")).to_contain_text("Åsa wins.")
    assert tv.evaluate("tones") > 0
    assert screen_faults(tv) == []
    phone.goto("/screen/pair/")
    phone.get_by_role("button", name="Unpair").click()
    expect(tv.locator("#code")).to_be_visible()


def test_stop_the_bus_is_readable_at_every_layout_of_seats(club, open_page, family):
    tv = open_tv(club, open_page, family[0])
    for seats in (2, 4, 8, 9, 16):
        match = bus_match(club, family[:seats])
        wait_for_table(tv, seats)
        assert screen_faults(tv) == [], seats
        play_on(match, deal=2)
        # So many moves at once are a jump, after which no showdown opens by itself.
        expect(tv.locator(".bus-sign")).to_have_text("Deal 2")
        tv.get_by_title("Last showdown").dispatch_event("click")
        expect(tv.locator(".bus-showdown li")).to_have_count(seats)
        assert screen_faults(tv) == [], seats
    club.call(decide, match.id)
    expect(tv.locator("#result")).to_be_visible()
    for size in (FULL_HD, (1280, 720), (3840, 2160)):
        tv.set_viewport_size({"width": size[0], "height": size[1]})
        expect(tv.locator(".ranking li:visible")).to_have_count(16)
        assert screen_faults(tv) == [], size


def test_bluffstopp_and_stress_are_readable(club, open_page, family):
    tv = open_tv(club, open_page, family[0])
    for seats in (3, 5, 6):
        match = Seated(club, "bluffstopp", family[:seats], turn_seconds=300)
        wait_for_table(tv, seats)
        club.call(challenge_a_card, match.id)
        expect(tv.locator(".bluff-verdict")).to_be_visible()
        assert screen_faults(tv) == [], seats
        club.call(lay_a_card, match.id)
        expect(tv.locator(".bluff-said")).to_be_visible()
        assert screen_faults(tv) == [], seats
    match = Seated(club, "stress", family[:2])
    wait_for_table(tv, 2)
    assert screen_faults(tv) == []
    club.call(start_the_race, match.id)
    expect(tv.locator(".stress-pile .card[data-card]:visible").first).to_be_visible()
    assert screen_faults(tv) == []
