"""Large text on small phones, judged by measuring boxes."""

import pytest
from django.conf import settings
from playwright.sync_api import expect

from tests.support.boxes import SMALL_PHONES, layout_faults, restyle, set_browser_text_size
from tests.support.bus_table import open_tab
from tests.support.card_tables import Seated, seed_where

ANIMALS = ("badger", "chick", "rabbit", "fox", "owl")
# Each game's most seats, the options that add most to the screen, the hand and the buttons.
FULL_TABLES = {
    "bluffstopp": (6, {"deals": 3}, ".bluff-cards", ".bluff-actions .button"),
    "stop-the-bus": (16, {"swap_all": True}, ".bus-hand", ".bus-actions .button"),
    "stress": (2, {}, ".near .stress-work", ".stress-piles > .button"),
}
# The screen, and the browser's text size and the member's, in percent.
CASES = (
    (SMALL_PHONES[0], 100, 200),
    (SMALL_PHONES[1], 200, 100),
    # What is left of the smallest phone when its browser zooms to 200%.
    ((160, 284), 100, 100),
    (SMALL_PHONES[0], 100, 100),
)
SIZES_OF = """([hand, buttons]) => [
    document.querySelector(`${hand} .card-index`).getBoundingClientRect().height,
    document.querySelector(`${hand} .card`).getBoundingClientRect().width,
    ...[...document.querySelectorAll(buttons)].map(
        (button) => Number.parseFloat(getComputedStyle(button).fontSize)),
]"""


def set_language(page, language):
    answer = page.evaluate(
        """(language) => fetch("/language/", {method: "POST", body: new URLSearchParams({language,
            csrfmiddlewaretoken: document.querySelector("[name=csrfmiddlewaretoken]").value,
            next: "/healthz"})}).then((answer) => answer.status)""",
        language,
    )
    assert answer == 200
    page.reload()
    expect(page.locator("html")).to_have_attribute("lang", language)


@pytest.mark.parametrize("game", FULL_TABLES)
def test_a_full_table_fits_and_grows_in_every_language(club, open_page, game):
    size, options, hand, buttons = FULL_TABLES[game]
    bots = [(ANIMALS[number % 5], "") for number in range(size - 1)]
    seed = seed_where(game, size, lambda state: getattr(state, "turn", 0) == 0, bots=size - 1)
    member = club.member()
    bots = [("plain", "gentle")] if game == "stress" else bots
    match = Seated(club, game, [member], bots=bots, options=options, seed=seed)
    page = match.visit(open_page(member, None, size="phone", new_profile=True))
    faults = {}

    def measure(language, state, part="body", cases=CASES):
        for screen, browser, own in cases:
            set_browser_text_size(page, browser)
            restyle(page, screen, own)
            if found := layout_faults(page, part):
                faults[language, state, screen, browser, own] = found

    for language, _name in settings.LANGUAGES:
        set_language(page, language)
        expect(page.locator(f"{hand} .card").first).to_be_visible()
        page.evaluate("document.querySelectorAll('.seat-cut').forEach((cut) => cut.remove())")
        measure(language, "dealt")
        if game == "bluffstopp":
            page.locator(f"{hand} button").first.click()
            measure(language, "picked")
        open_tab(page, "options")
        measure(language, "options", "#side", CASES[:1])
    assert not faults, "\n".join(f"{case}: {found[:4]}" for case, found in faults.items())

    page.keyboard.press("Escape")
    for phone in SMALL_PHONES:
        sizes = []
        for percent in (100, 200):
            restyle(page, phone, percent)
            layout_faults(page)
            sizes.append(page.evaluate(SIZES_OF, [hand, buttons]))
        index, card, *words = (large / usual for usual, large in zip(*sizes, strict=True))
        assert min(index, *words) > 1.3
        assert card > 1
    expect(page.locator(f"{buttons}:not(:has(.icon))")).to_have_count(0)


def test_the_size_is_set_at_the_table_and_the_other_pages_fit(club, open_page):
    guest = club.member(is_guest=True)
    match = Seated(club, "stress", [guest], bots=[("plain", "gentle")])
    page = match.visit(open_page(guest, None, size=SMALL_PHONES[0]))
    open_tab(page, "options")
    with page.expect_response("**/text-size/"):
        page.get_by_role("radio", name="Largest").check()
    expect(page.locator("#table.large-text")).to_be_visible()
    page.goto("/")
    expect(page.locator("body")).to_have_css("font-size", "32px")

    member = club.member("Margareta", text_size=200, language="nl")
    page = open_page(member, None, size=SMALL_PHONES[0])
    faults = {}
    table = club.api(member, "POST", "/matches", {"game": "bluffstopp", "seats": 3})
    paths = ("/", "/tables/new/", "/settings/", "/members/", "/members/Margareta/", "/rules/")
    for path in (*paths, "/settings/notices/", "/settings/account/", f"/matches/{table['id']}/"):
        assert page.goto(path).ok
        faults[path] = layout_faults(page)
    assert {path: found for path, found in faults.items() if found} == {}


@pytest.mark.parametrize("game", ["bluffstopp", "stop-the-bus"])
def test_what_the_stand_in_did_leaves_the_buttons_on_a_small_phone(club, open_page, game):
    members = [club.member() for _ in range(3)]
    seed = seed_where(game, 3, lambda state: state.turn == 0)
    match = Seated(club, game, members, seed=seed, turn_seconds=300)
    page = match.visit(open_page(members[0], None, size=SMALL_PHONES[0]))
    club.api(members[0], "PUT", f"/matches/{match.id}/stand-in")
    match.until(lambda seen: seen["step"] > 0)
    page.get_by_role("button", name="I am back").click()
    expect(page.locator("#catch-up")).to_be_visible()
    for percent in (100, 200):
        restyle(page, SMALL_PHONES[0], percent)
        layout_faults(page)
        for target in page.locator(f"{FULL_TABLES[game][3]}:visible").all():
            expect(target).to_be_in_viewport(ratio=0.99)
        expect(page.locator(FULL_TABLES[game][2])).to_be_in_viewport(ratio=0.99)


def test_a_head_start_and_the_stand_in_are_not_printed_over_each_other(club, open_page):
    members = [club.member() for _ in range(3)]
    seed = seed_where("stop-the-bus", 3, lambda state: state.turn == 0)
    options = {"head_start": [0, 4, 0]}
    match = Seated(club, "stop-the-bus", members, seed=seed, options=options, turn_seconds=300)
    page = match.visit(open_page(members[0], None, size=SMALL_PHONES[1]))
    seat = page.locator(".seat[data-seat='1']")
    expect(seat.locator(".help-badge")).to_be_visible()
    club.api(members[1], "PUT", f"/matches/{match.id}/stand-in")
    expect(seat).to_contain_text("Stand-in")
    for percent in (100, 200):
        restyle(page, SMALL_PHONES[1], percent)
        assert layout_faults(page, ".seat[data-seat='1']") == []
