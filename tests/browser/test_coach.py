"""When the coach's tips and hints come and go, on a stopwatch that the test moves."""

from playwright.sync_api import expect

IDLE = "Practice against bots."
MOUNT = """async () => {
    const shell = document.querySelector("script[src$='/site.js']").src;
    const { mountCoach } = await import(new URL("tables/coach.js", shell));
    document.body.innerHTML = '<p id="coach-words" data-csrf></p><button id="hint">Hint</button>';
    const table = {
        match: { id: "match", game: "game", practice: true },
    };
    const tips = (match) => match.tips.map((id) => ({ id, text: id }));
    const draw = mountCoach(table, { hint() {} }, tips);
    window.show = ({ step, since, tips }) => {
        const wait = { kind: "hold", since };
        const actions = [{ action: "hint", seat: null, allowed_from: null }];
        const legal = ["allow", "leave"];
        table.match = { ...table.match, you: 0, legal, actions, step, wait, tips };
        draw(table.match, []);
    };
}"""


def test_tips_follow_the_situation_and_a_hint_outlasts_the_bots_answers(open_page):
    page = open_page(None, None)
    page.clock.install(time=0)
    page.goto("/rules/")
    page.clock.pause_at(3600)
    hint = {"move": "allow", "reason": "Probably true."}
    page.route("**/matches/match/hint", lambda route: route.fulfill(json=hint))
    page.evaluate(MOUNT)
    words = page.locator("#coach-words")

    def show(step, *tips, since=1):
        page.evaluate("(match) => show(match)", {"step": step, "since": since, "tips": tips})

    show(1, "goal")
    show(2, "last card", "goal")
    expect(words).to_have_text("last card")
    page.clock.run_for(6000)
    expect(words).to_have_text("last card")
    show(3, "goal")
    expect(words).to_have_text("goal")
    page.clock.run_for(6000)
    show(4)
    expect(words).to_have_text(IDLE)

    page.get_by_role("button", name="Hint").click()
    expect(words).to_have_text("Probably true.")
    show(5)
    expect(words).to_have_text("Probably true.")
    show(6, since=6)
    expect(words).to_have_text(IDLE)
