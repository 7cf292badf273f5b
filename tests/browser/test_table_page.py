"""What every table has: its connection, clocks, chat, ways out and ending."""

import json
import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from games.rules import GAMES
from tests.support.browser import assert_accessible
from tests.support.bus_table import bus_match, first_swap, open_tab, pick_two, play_on, swap_button
from tests.support.card_tables import Seated
from tests.support.club import wait_until

FIRST_VISIT_BYTES = 150_000
COUNT_FLIGHTS = """() => {
    window.flights = 0;
    new MutationObserver((changes) => {
        for (const change of changes) window.flights += change.addedNodes.length;
    }).observe(document.getElementById("flying"), { childList: true });
}"""
COUNT_WAKE_LOCKS = """window.wakeLocks = 0;
navigator.wakeLock.request = async () => {
    window.wakeLocks++;
    return { release: () => window.wakeLocks-- };
};"""


class Line:
    """Stands between a page and the club, and can lose what the club says."""

    def __init__(self, page):
        self.page, self.sent, self.lost, self.losing = page, [], [], ()
        page.route_web_socket(re.compile("/ws/matches/"), self._connect)

    def _connect(self, route):
        club = route.connect_to_server()
        self.route = route

        def up(text):
            self.sent.append(json.loads(text))
            club.send(text)

        def down(text):
            if json.loads(text)["type"] in self.losing:
                self.lost.append(text)
            else:
                route.send(text)

        route.on_message(up)
        club.on_message(down)

    def wait_until(self, condition):
        # Playwright passes messages on only while it is being called.
        wait_until(lambda: self.page.title() and condition(), seconds=30)

    def moves(self):
        return [message for message in self.sent if message["type"] == "move"]


@pytest.fixture
def match(club):
    return bus_match(club, [club.member(), club.member()])


@pytest.fixture
def page(match, open_page):
    return open_page(match.members[0], None)


def test_a_move_whose_answer_is_lost_is_sent_again_and_played_once(match, page):
    line = Line(page)
    match.visit(page)
    line.losing = ("match", "ack", "heartbeat")
    pick_two(page)
    swap_button(page).dblclick()
    expect(page.locator("#connection")).to_contain_text("Connection lost")
    assert_accessible(page)
    line.losing = ()
    line.route.close()
    expect(page.locator("#connection")).to_be_empty()
    expect(page.locator("#move-list li", has_text="swaps")).to_have_count(1)
    line.wait_until(lambda: len(line.moves()) > 1)
    assert len({message["key"] for message in line.moves()}) == 1
    assert match.seen()["step"] == 1


def test_a_lost_update_is_fetched_at_the_next_heartbeat(match, page):
    line = Line(page)
    match.visit(page)
    line.losing = ("match",)
    first_swap(match, 0)
    line.wait_until(lambda: line.lost)
    line.losing = ()
    expect(page.locator(".bus-prompt")).to_have_text(f"{match.members[1].name} to play.")
    assert {"type": "sync"} in line.sent


def test_a_move_at_an_old_table_is_refused_in_words(match, page):
    line = Line(page)
    match.visit(page)
    pick_two(page)
    line.losing = ("match",)
    first_swap(match, 0)
    line.wait_until(lambda: line.lost)
    swap_button(page).click()
    expect(page.locator("#announcer")).to_contain_text(re.compile("table changed|not your turn"))
    assert match.seen()["step"] == 1


def test_the_clock_is_right_on_a_device_whose_own_is_wrong(match, page):
    page.clock.set_system_time(datetime(2001, 1, 1, tzinfo=UTC))
    match.visit(page)
    before = match.seen()
    minutes, seconds = page.locator(".seat.active .clock").inner_text().split(":")
    after = match.seen()
    most, least = ((seen["clocks"][0]["due"] - seen["now"]) / 1000 for seen in (before, after))
    assert least - 5 <= int(minutes) * 60 + int(seconds) <= most + 5


def test_chat_stays_text_is_marked_unread_and_can_be_reported(club, match, page, open_page):
    match.visit(page)
    reader = match.visit(open_page(match.members[1], None, size="phone"))
    open_tab(page, "chat")
    field = page.get_by_role("textbox", name="Message")
    field.fill("x" * 3000)
    field.press("Enter")
    expect(page.locator("#announcer")).to_contain_text("at most")
    expect(field).to_have_value("x" * 3000)
    field.fill("<b>Hej</b> 1 4 s")
    field.press("Enter")
    expect(field).to_have_value("")
    reader.get_by_role("button", name="Chat 1").click()
    expect(reader.locator("#chat-lines bdi")).to_have_text("<b>Hej</b> 1 4 s")
    expect(reader.locator("[data-unread]:visible")).to_have_count(0)
    assert_accessible(reader)
    match.until(lambda seen: seen["mine"]["chat_seen"], seat=1)
    reader.get_by_role("button", name="Report").click()
    reader.get_by_label("What is wrong?").fill("Rude")
    assert_accessible(reader)
    reader.keyboard.press("Enter")
    expect(reader.locator("#announcer")).to_contain_text("The staff have your report.")

    links = ["https://a.example/x?y=1&z#w", "HTTP://b.example/Å_(ö)", "https://c.example/-_"]
    said = "{}. (See {}), “{}”! javascript:alert(1) ftp://d.example https://... https://a.example@e.example"
    field.fill(said.format(*links))
    field.press("Enter")
    line = reader.locator("#chat-lines bdi").last
    expect(line).to_have_text(said.format(*links))
    expect(line.locator("a")).to_have_text(links)
    expect(line.locator("a").first).to_have_attribute("href", links[0])
    expect(line.locator("a").first).to_have_attribute("rel", "noreferrer nofollow")


def test_resigning_asks_first_and_play_on_brings_the_other_along(match, page, open_page):
    page.add_init_script(COUNT_WAKE_LOCKS)
    match.visit(page)
    assert page.evaluate("window.wakeLocks") == 1
    other = match.visit(open_page(match.members[1], None))
    open_tab(page, "options")
    page.locator("#resign").click()
    page.keyboard.press("Enter")
    expect(page.locator("#question")).to_be_hidden()
    assert match.seen()["status"] == "playing"
    page.locator("#resign").click()
    page.locator("#question-yes").click()
    expect(other.locator("#ended")).to_contain_text("You win!")
    expect(page.locator("#ended")).to_be_visible()
    assert page.evaluate("window.wakeLocks") == 0
    promised = page.locator("#next-table [name=commitment]").input_value()
    page.get_by_role("button", name="Play on", exact=True).click()
    expect(other.locator("#next-table [name=commitment]")).to_have_value(promised)
    expect(other.locator("#coming-along")).to_contain_text("You come along")
    expect(other).to_have_url(re.compile(match.seen()["rematch"]), timeout=20000)
    for player in (page, other):
        expect(player).to_have_url(re.compile(match.seen()["rematch"]))
        expect(player.locator(".bus-hand button")).to_have_count(3)


def test_players_give_time_and_agree_to_cancel(match, page, open_page):
    match.visit(page)
    other = match.visit(open_page(match.members[1], None))
    for player in (page, other):
        open_tab(player, "options")
    other.get_by_role("button", name="Give time").click()
    expect(page.locator("#announcer")).to_contain_text("5 min more.")
    expect(other.get_by_role("button", name="Give time")).to_be_hidden()
    page.get_by_role("button", name="Offer to cancel").click()
    expect(other.locator("#offer")).to_contain_text(f"{match.members[0].name} offers")
    expect(page.locator("#offer")).to_contain_text("ends with your next move")
    first_swap(match, 0)
    expect(other.locator("#offer")).to_be_hidden()
    other.get_by_role("button", name="Offer to cancel").click()
    expect(page.locator("#cancel-words")).to_contain_text(f"{match.members[1].name} offers")
    page.locator("#cancel").click()
    page.locator("#question-yes").click()
    expect(other.locator("#verdict-detail")).to_have_text("The players agreed to cancel it.")
    expect(other.get_by_role("link", name="Review")).to_be_hidden()
    assert_accessible(other)


def test_a_table_that_was_closed_before_its_match_began_says_why(club, open_page):
    host = club.member()
    table = club.api(host, "POST", "/matches", {"game": "stop-the-bus", "seats": 3})
    club.api(host, "POST", f"/matches/{table['id']}/leave")
    page = open_page(host, f"/matches/{table['id']}/", size="phone")
    expect(page.locator("#verdict-detail")).to_have_text("Everybody left the table.")
    expect(page.locator(".result-actions :is(a, button):visible")).to_have_text(["Lobby"])


@pytest.mark.parametrize(("motion", "flights"), [("no-preference", 2), ("reduce", 0)])
def test_swapped_cards_travel_unless_motion_is_reduced(match, open_page, motion, flights):
    page = match.visit(open_page(match.members[1], None, reduced_motion=motion))
    page.evaluate(COUNT_FLIGHTS)
    first_swap(match, 0)
    expect(page.locator(".bus-prompt.yours")).to_be_visible()
    assert page.evaluate("window.flights") == flights


def test_muting_is_kept_for_the_member(match, page):
    match.visit(page)
    open_tab(page, "options")
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.get_by_label("Sounds").uncheck()
    page.reload()
    expect(page.get_by_label("Sounds")).not_to_be_checked()


@pytest.mark.parametrize("game", GAMES)
def test_a_first_visit_transfers_under_150_kb(club, open_page, game):
    """The fullest table, well into a match, in a language that needs a catalogue."""
    members = [club.member(language="fr"), club.member()]
    bots = [("plain", "")] * (GAMES[game].seats[-1] - 2)
    match = Seated(club, game, members, bots=bots, turn_seconds=120)
    play_on(match, step=30)
    page = open_page(members[0], None, size="phone", new_profile=True)
    sizes, network = [], page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.on("Network.loadingFinished", lambda got: sizes.append(got["encodedDataLength"]))
    # Later messages are the bots playing on.
    network.once(
        "Network.webSocketFrameReceived",
        lambda got: sizes.append(len(got["response"]["payloadData"].encode())),
    )
    match.visit(page).wait_for_load_state("networkidle")
    print(f"{game}: {sum(sizes)} bytes")
    expect(page.locator("#loading")).to_have_count(0)
    assert 50_000 < sum(sizes) < FIRST_VISIT_BYTES
