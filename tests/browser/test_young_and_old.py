"""Reading aloud, double taps and confirmed challenges."""

from playwright.sync_api import expect

from games.card_names import card_name
from tests.support.bus_table import bus_match, hand_cards, open_tab
from tests.support.card_tables import Seated, seed_where

# Like iOS, it drops all speech until some has begun in a tap. A sentence lasts until `finish()`.
VOICE = """
window.said = [];
let allowed = false;
const queue = [];
window.finish = () => { while (queue.length) queue.shift().onend?.(); };
Object.defineProperty(window, "speechSynthesis", {value: {
    get speaking() { return queue.length > 0; },
    speak(utterance) {
        allowed ||= window.event?.type === "click";
        if (!allowed || !utterance.text) return;
        queue.push(utterance);
        utterance.onstart();
        said.push(`${utterance.lang} ${utterance.text}`);
    },
    cancel() { queue.length = 0; },
}});
"""


def double_tap(page, target):
    """The events carry their own times, so that a loaded machine cannot part the two taps."""
    box = target.bounding_box()
    tools, start = page.context.new_cdp_session(page), page.evaluate("Date.now() / 1000")
    for number in (0, 1):
        point = {"x": box["x"] + 20 + 4 * number, "y": box["y"] + 22}
        for kind, points, after in (("touchStart", [point], 0), ("touchEnd", [], 0.05)):
            moment = start + 0.3 * number + after
            event = {"type": kind, "touchPoints": points, "timestamp": moment}
            tools.send("Input.dispatchTouchEvent", event)
    page.evaluate("new Promise(requestAnimationFrame)")


def bluff_match(club, members):
    seed = seed_where("bluffstopp", 3, lambda state: state.turn == 0)
    return Seated(club, "bluffstopp", members, seed=seed, turn_seconds=300)


def lay(match, seat, claim):
    match.until(lambda seen: seen["wait"]["kind"] == "turn")
    hand = match.seen(seat)["view"]["seats"][seat]["hand"]
    match.move(seat, f"lay {next(card for card in hand if card != claim)} as {claim}")


def test_the_room_hears_claims_turns_and_tips_but_no_hidden_card_and_nothing_stale(club, open_page):
    members = [club.member("Elsa", read_aloud=True), club.member("Bo"), club.member("Cia")]
    match = bluff_match(club, members)
    page = open_page(members[0], None, size="phone", new_profile=True)
    page.add_init_script(VOICE)
    match.visit(page)

    def heard():
        return page.evaluate("finish(), said.splice(0)")

    assert heard() == []
    hand_cards(page).first.tap()
    assert heard()[0].startswith("en-GB Your turn, Elsa.")

    lay(match, 0, "3H")
    lay(match, 1, "5H")
    lay(match, 2, "7H")
    expect(page.locator(".bluff-trail li")).to_have_count(3)
    match.until(lambda seen: seen["wait"]["kind"] == "turn")
    expect(page.locator(".seat.active[data-seat='0']")).to_be_visible()
    said = heard()
    assert said[:3] == [
        "en-GB Elsa says three of hearts.",
        "en-GB Cia says seven of hearts.",
        "en-GB Your turn, Elsa.",
    ]
    held = {card_name(card) for card in match.seen()["view"]["seats"][0]["hand"]}
    assert [text for text in said[3:] if any(name in text for name in held)] == []
    assert len(said) == 4


def test_a_member_can_be_asked_before_a_live_challenge(club, open_page):
    members = [club.member() for _ in range(3)]
    match = bluff_match(club, members)
    page = match.visit(open_page(members[2], None, size="phone"))
    open_tab(page, "options")
    with page.expect_response("**/confirm-challenges/"):
        page.get_by_label("Ask before I challenge").check()
    page.reload()
    challenge, question = page.locator(".bluff-challenge"), page.locator("#question")

    lay(match, 0, "3H")
    challenge.click()
    expect(question).to_contain_text("Challenge the 3♥?")
    lay(match, 1, "5H")
    expect(question).to_be_hidden()
    challenge.click()
    question.get_by_role("button", name="Confirm").click()
    assert match.until(lambda seen: seen["view"]["challenge"])["view"]["challenge"]["claim"] == "5H"


def test_a_double_tap_counts_once(club, open_page):
    members = [club.member() for _ in range(3)]
    page = open_page(members[0], None, size="phone")
    race = Seated(club, "stress", members[:2], turn_seconds=120)
    for seat in (0, 1):
        race.move(seat, "ready")
    for match in (race, bus_match(club, members), bluff_match(club, members)):
        match.visit(page)
        card = page.locator(".card-button[aria-disabled=false]").first
        expect(card).to_be_visible()
        double_tap(page, card)
        expect(card).to_have_attribute("aria-pressed", "true")

    # This button lies over the game's own.
    open_tab(page, "options")
    page.evaluate("cloth.addEventListener('click', () => { window.pressed = true })")
    double_tap(page, page.locator("#side-turn"))
    expect(page.locator("#side")).to_be_hidden()
    assert not page.evaluate("window.pressed")
