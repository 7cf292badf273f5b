"""A page that comes back after more has happened than one message holds."""

from playwright.sync_api import expect

from games.engine.log import MOST_ENTRIES, MOST_LINES
from tests.support.bus_table import bus_match, open_tab, pick_two, swap_button
from tests.support.long_matches import play_steps, say_lines
from tests.support.matches import play_step, table_of

# The page's own sockets, but none connects while `window.cut` is set.
CUTTABLE = """window.WebSocket = class extends WebSocket {
    constructor(url) {
        super(url);
        window.line = this;
        if (window.cut) this.close();
    }
};"""


def play_round_to_the_first_seat(match_id):
    while table_of(match_id).wait.seats != (0,):
        play_step(match_id)


def test_it_catches_up_to_what_a_fresh_page_shows_and_plays_on(club, open_page):
    match = bus_match(club, [club.member() for _ in range(12)], options={"tokens": 5})
    club.call(say_lines, match.id, ["Before"])
    page = open_page(match.members[0], None)
    page.add_init_script(CUTTABLE)
    match.visit(page)
    page.evaluate("window.cut = true; line.close()")
    expect(page.locator("#connection")).to_contain_text("Reconnecting")
    club.call(play_steps, match.id, MOST_ENTRIES + 10)
    club.call(play_round_to_the_first_seat, match.id)
    said = [f"Line {number}" for number in range(MOST_LINES + 5)]
    club.call(say_lines, match.id, said)
    page.evaluate("window.cut = false; dispatchEvent(new Event('online'))")
    expect(page.locator("#table")).to_have_attribute("data-connection", "current")

    fresh = match.visit(open_page(match.members[0], None))
    for part in ("#move-list li", "#chat-lines bdi", ".bus-prompt"):
        assert page.locator(part).all_text_contents() == fresh.locator(part).all_text_contents()
    open_tab(page, "chat")
    page.locator("#chat-earlier").click()
    expect(page.locator("#chat-lines bdi")).to_have_text(["Before", *said])
    step = match.seen()["step"]
    pick_two(page)
    swap_button(page).click()
    match.until(lambda seen: seen["step"] > step)
