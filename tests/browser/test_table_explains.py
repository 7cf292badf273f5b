"""What the table says and offers round the game: rules, pauses, reactions, and small screens."""

import re

from playwright.sync_api import expect

from games.engine.saving import change_table
from games.engine.time.deadlines import _miss_turn
from tests.support.browser import assert_accessible
from tests.support.bus_table import bus_match, open_tab, play_on, settle
from tests.support.card_tables import Seated, assert_fit_for_fingers, seed_where
from tests.support.matches import play_step, table_of

NAME_HANDS = """async (hands) => {
    const { script } = document.querySelector("#table").dataset;
    const { handName } = await import(script.replace(".js", "/hand-names.js"));
    return hands.map(([kind, cards]) => handName(kind, cards.split(" ")));
}"""
TELL_STORED_LOG = """async () => {
    const script = new URL(document.querySelector("#table").dataset.script, location.href);
    const { narrator } = await import(new URL("../tables/words.js", script));
    const missed = { missed: true, events: [{ code: "swap", seat: 1 }] };
    const movedFor = { events: [{ code: "moved_for", seat: 1, by: 0 }] };
    const tell = narrator({ describe() {} }, (seat) => `P${seat}`);
    return tell([missed, movedFor, missed]).map((line) => line.text);
}"""
# As Safari does, and a zone that no browser knows.
STRICT_BROWSER = """
    globalThis.locks = 0;
    Object.defineProperty(navigator, "wakeLock", { value: { async request() {
        if (!globalThis.tapped) throw new Error("Not before a tap");
        locks += 1;
        return Object.assign(new EventTarget(), { release() {} });
    } } });
    addEventListener("pointerdown", () => { globalThis.tapped = true; }, true);
"""


def test_a_player_steps_away_and_comes_back_and_the_host_calls_the_stand_in(club, open_page):
    match = bus_match(club, [club.member("Hanna"), club.member("Gone")])
    host = match.visit(open_page(match.members[0], None, size="phone"))
    host.get_by_role("button", name="Pause the match").click()
    expect(host.locator("#paused")).to_contain_text("Play goes on at")
    assert_accessible(settle(host))
    host.get_by_role("button", name="Resume").click()

    host.get_by_role("button", name="Pause the match").click()
    host.get_by_role("button", name="Play on without me").click()
    expect(host.locator("#stand-in")).to_contain_text("The stand-in is playing for you.")
    expect(host.locator("#move-list")).to_contain_text("Hanna (stand-in)", timeout=30_000)
    assert_accessible(settle(host))
    host.get_by_role("button", name="I am back").click()
    expect(host.locator("#catch-up-all")).to_contain_text("Hanna (stand-in)")

    expect(host.locator("#absent")).to_contain_text("waiting for Gone.", timeout=30_000)
    host.get_by_role("button", name="Call the stand-in").click()
    expect(host.locator('.seat[data-seat="1"]')).to_contain_text("Stand-in")
    expect(host.locator("#absent")).to_be_hidden()
    assert host.evaluate(TELL_STORED_LOG) == [
        "P0 had that move made, as P1 is not connected.",
        "P1 ran out of time.",
    ]
    expect(host.locator("#move-list")).to_contain_text("Hanna calls the stand-in for Gone.")
    expect(host.locator("#move-list")).to_contain_text("Gone (stand-in)", timeout=30_000)


def test_back_in_a_moment_hands_the_seat_over(club, open_page):
    match = bus_match(club, [club.member(), club.member()])
    page = match.visit(open_page(match.members[0], None, size="phone"))
    open_tab(page, "options")
    page.get_by_role("button", name="Back in a moment").click()
    expect(page.get_by_role("button", name="I am back")).to_be_in_viewport()
    match.until(lambda seen: seen["step"] == 1)


def forfeit_the_first_seat(match_id):
    def miss(change):
        _miss_turn(change, [0])

    while not (table := table_of(match_id)).seats[0].state.left:
        if table.wait.seats == (0,):
            change_table(match_id, miss)
        else:
            play_step(match_id)


def test_a_player_who_forfeited_is_told_why_when_they_look(club, open_page):
    match = bus_match(club, [club.member() for _ in range(3)], rated=True)
    club.call(forfeit_the_first_seat, match.id)
    page = match.visit(open_page(match.members[0], None, size="phone"))
    why = re.compile(r"You forfeited: you missed \d turns in a row")
    expect(page.locator("#last-chance")).to_contain_text(why)


def test_a_showdown_says_why_and_the_ranking_opens_over_it(club, open_page):
    match = bus_match(club, [club.member() for _ in range(4)], pace="correspondence")
    play_on(match, deal=2)
    page = match.visit(open_page(match.members[0], None, size="phone"))
    page.get_by_role("button", name="Last showdown").click()
    view = match.seen()["view"]
    names = [match.members[hand["seat"]].name for hand in view["ranking"]]
    expect(page.locator(".bus-who strong")).to_have_text(names)
    assert view["ranking"][-1]["seat"] in view["showdown"]["lowest"]
    hands = {
        "Pair of twos": ["pair", "2H 2S KD"],
        "Queen high": ["high_card", "QH 9S 3D"],
        "Three sixes": ["three_of_a_kind", "6H 6S 6D"],
        "Run, ten high": ["run", "TH 9S 8D"],
    }
    assert page.evaluate(NAME_HANDS, list(hands.values())) == list(hands)

    page.locator(".bus-showdown").get_by_role("button", name="Hand ranking").click()
    expect(page.get_by_role("heading", name="The hands, best first")).to_be_in_viewport()
    assert_accessible(settle(page))
    page.keyboard.press("Escape")
    expect(page.locator("#rules")).to_be_hidden()
    assert page.url.endswith(match.path)


def test_a_phone_with_a_strict_browser_and_a_cyrillic_keyboard(club, open_page):
    match = bus_match(club, [club.member("Christopher Berg"), club.member("Christopher Lund")])
    page = open_page(match.members[0], None, size="phone")
    page.add_init_script(STRICT_BROWSER)
    match.visit(page).evaluate("document.querySelector('#table').dataset.zone = 'Mars/Olympus'")
    assert page.evaluate("locks") == 0

    page.get_by_role("button", name="Menu").tap()
    expect(page.locator("#site-nav")).to_be_visible()
    page.locator(".bus-prompt").tap()
    expect(page.locator("#site-nav")).to_be_hidden()
    assert page.evaluate("locks") == 1

    open_tab(page, "chat")
    page.get_by_role("button", name="Well played").click()
    expect(page.locator(".seat[data-seat='0'] .seat-reaction")).to_have_text("👏")
    expect(page.locator("#chat-lines li")).to_have_count(1)
    expect(page.locator(".seat[data-seat='1'] .alike > :nth-child(2)")).to_have_text("Lun")

    for key, code in (("1", "Digit1"), ("4", "Digit4"), ("ы", "KeyS")):
        page.locator("#stage").dispatch_event("keydown", {"key": key, "code": code})
    match.until(lambda seen: seen["step"] == 1)


def test_every_game_fits_a_phone_on_its_side_with_the_browsers_bars(club, open_page):
    member = club.member()
    page = open_page(member, None, size=(740, 300))
    for game, bots, targets in (
        ("stop-the-bus", 3, ".bus-actions button, .bus-hand button"),
        ("bluffstopp", 3, ".bluff-actions button"),
        ("stress", 1, ".near .stress-slot"),
    ):
        seed = seed_where(game, bots + 1, lambda state: getattr(state, "turn", 0) == 0, bots=bots)
        match = Seated(club, game, [member], seed=seed, bots=[("plain", "")] * bots)
        assert_fit_for_fingers(settle(match.visit(page)).locator(targets))
        assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_play_on_is_in_sight_with_eight_seats_and_those_who_resigned_are_marked(club, open_page):
    match = bus_match(club, [club.member() for _ in range(8)])
    page = match.visit(open_page(match.members[1], None, size="phone"))
    match.move(1, "leave")
    expect(page.locator("#out")).to_contain_text("Your place: 8 of 8")
    for seat in range(2, 8):
        match.move(seat, "leave")
    match.visit(page)
    expect(page.get_by_role("button", name="Play on", exact=True)).to_be_in_viewport(ratio=1)
    expect(page.locator("#places li", has_text="Resigned")).to_have_count(7)
