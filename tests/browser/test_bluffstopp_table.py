"""Bluffstopp in real browsers, at the real club."""

import json
import re

import pytest
from playwright.sync_api import expect

from games.card_names import card_name, card_text
from tests.support.browser import assert_accessible
from tests.support.card_tables import (
    Seated,
    assert_fit_for_fingers,
    assert_fits_on_its_side,
    seed_where,
)
from tests.support.secrecy import Traffic, leaks, sights


def seat_0_leads(state):
    """With no ace, which would end a round early, and no two, which could not follow.

    Nobody holds the 2♠ that the tests claim, as they would be told that it is a bluff.
    """
    if any("2S" in held for held in state.hands):
        return False
    return state.turn == 0 and not any(card[0] in "A2" for card in state.hands[0])


@pytest.fixture
def seated(club):
    def start(seats=3, wanted=seat_0_leads, confirm_moves=False, **setup):
        members = [club.member(confirm_moves=confirm_moves) for _ in range(seats)]
        seed = seed_where("bluffstopp", seats, wanted, setup.get("options"))
        return Seated(club, "bluffstopp", members, seed=seed, **setup)

    return start


@pytest.fixture
def look(open_page):
    def at(match, seat, size="phone"):
        return match.visit(open_page(match.members[seat], None, size=size))

    return at


def hand(match, seat):
    return match.seen(seat)["view"]["seats"][seat]["hand"]


def card_button(page, card):
    return page.get_by_role("group", name="Your hand").get_by_role("button", name=card_name(card))


def action(page, move):
    return page.locator(f".bluff-{move}")


def prompt(page):
    return page.locator(".bluff-prompt p")


def choose(page, card, claim):
    card_button(page, card).click()
    if claim != card:
        suit = page.locator(f".bluff-suits:visible input[value={claim[1]}]")
        if suit.count():
            suit.check()
        page.get_by_role("radio", name=card_name(claim)).check()
    expect(prompt(page)).to_have_text(f"You lay {card_text(card)} and say {card_text(claim)}.")


def press_when_on(page, move, key):
    expect(action(page, move)).to_be_enabled()
    page.keyboard.press(key)


def lay_by_keyboard(page):
    """Tab to the hand, take the second card if there is one, and lay it as itself."""
    expect(prompt(page)).to_have_text("You lead. Pick any card.")
    for _ in range(30):
        if page.locator(".bluff-cards :focus").count():
            break
        page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    card = page.locator(".bluff-cards :focus").get_attribute("data-code")
    page.keyboard.press("Enter")
    press_when_on(page, "lay", "l")
    return card


@pytest.mark.every_time
def test_a_whole_match_shows_no_browser_a_card_that_its_seat_may_not_know(seated, open_page):
    match = seated(turn_seconds=300, wanted=lambda s: s.turn == 1 and "A" not in str(s.hands[0]))
    pages = [
        open_page(member, None, size="phone", reduced_motion=motion)
        for member, motion in zip(match.members, ("no-preference", "reduce", "reduce"), strict=True)
    ]
    traffic = [Traffic(page) for page in pages]
    keyboard, ann, ben = map(match.visit, pages)

    card = next(card for card in hand(match, 1) if card != "2H")
    choose(ann, card, "2H")
    assert_accessible(ann)
    action(ann, "lay").click()
    expect(ben.locator(".bluff-said")).to_have_text("2♥")
    bluff = next(card for card in hand(match, 2) if card != "9H")
    choose(ben, bluff, "9H")
    action(ben, "lay").click()
    expect(keyboard.locator(".bluff-trail .claim")).to_have_text(["2♥", "9♥"])
    for page in pages:
        match.visit(page)

    press_when_on(keyboard, "challenge", "c")
    names = [member.name for member in match.members]
    for page in pages:
        expect(page.locator(".bluff-pile > .card")).to_have_attribute("data-card", bluff)
        expect(page.locator(".bluff-verdict")).to_have_text("Bluff!")
        expect(page.locator(".bluff-news")).to_contain_text(
            f"{names[2]} draws 3 cards. {names[0]} leads."
        )
    expect(ann.locator("#announcer")).to_contain_text(f"{card_name(bluff)}, not the nine of hearts")
    assert_accessible(ann)

    for _ in range(5):
        lay_by_keyboard(keyboard)
        action(ann, "pass").click()
        action(ben, "pass").click()
    lay_by_keyboard(keyboard)
    match.until(lambda seen: seen["view"]["seats"][0]["cards"] == 0)
    expect(keyboard.locator("#stage")).to_be_focused()
    ann.keyboard.press("g")
    ben.keyboard.press("g")
    for page in pages:
        expect(page.locator("#ended")).to_be_visible()
    assert_accessible(keyboard)

    record = match.record()
    assert record["places"] == [1, 2, 2]
    for seat, seen in enumerate(traffic):
        assert seen.count("page") == 2
        assert seen.count("frame") > 20
        assert leaks(seen.received, record, seat) == []

    # The check can fail: on another seat's traffic, on one card under any key, and on the seed.
    assert {kind for kind, _, _ in leaks(traffic[1].received, record, 2)} >= {"page", "frame"}
    hidden = min(sights(record, 1)[1] - sights(record, 0)[1] - {"2H"})
    for planted in ({"view": {"x": hidden}}, {"log": [{"claim": hidden}]}, {"x": f"a {hidden}"}):
        frame = ("frame", json.dumps({"step": 1, **planted}))
        assert leaks([frame], record, 0) == [("frame", 1, hidden)]
    assert leaks([("page", record["proof"]["seed"])], record, 0) == [("page", 0, "seed")]


def test_the_next_seat_answers_the_hold_and_moves_in_one_visit(seated, look):
    match = seated(pace="correspondence", confirm_moves=True)
    third = look(match, 2)
    third.get_by_role("button", name="When to ask me").click()
    assert_accessible(third)
    third.get_by_role("radio", name="About every card").check()
    third.get_by_role("button", name="Close").click()
    match.until(lambda seen: seen["mine"]["ask_always"], seat=2)
    match.move(0, f"lay {hand(match, 0)[0]} as 2S")

    page, card = look(match, 1), next(each for each in hand(match, 1) if each != "KS")

    def queue():
        choose(page, card, "KS")
        page.get_by_role("button", name="Lay next").click()
        expect(page.locator("#question")).to_contain_text(f"lay {card_text(card)} and say K♠")
        page.get_by_role("button", name="Confirm").click()
        expect(prompt(page)).to_contain_text("Queued")

    queue()
    assert match.seen(2)["view"]["hold"] == [2]
    assert card not in json.dumps([match.seen(2)[key] for key in ("view", "mine", "legal")])
    match.visit(page)
    assert_accessible(page)
    page.get_by_role("button", name="Withdraw").click()
    fits = any(card[1] == "S" for card in hand(match, 1))
    expect(prompt(page)).to_contain_text("You are next" if fits else "Bluff or pass")
    expect(prompt(page).locator(".claim")).to_have_css("display", "inline")
    queue()

    action(third, "allow").click()
    expect(page.locator(".bluff-trail .claim")).to_have_text(["2♠", "K♠"])
    expect(page.locator(".bluff-peek .card")).to_have_attribute("data-card", card)
    expect(third.locator(".bluff-said")).to_have_text("K♠")
    expect(third.locator(".bluff-peek")).to_have_count(0)


def test_a_challenge_drops_the_queued_card_and_its_owner_is_told(seated, look):
    match = seated(pace="correspondence")
    match.club.api(
        match.members[2], "PUT", f"/matches/{match.id}/standing-order", {"ask_always": True}
    )
    page = look(match, 1)
    place = action(page, "challenge").bounding_box()
    held = next(card for card in hand(match, 1) if card[0] != "A")
    match.move(0, f"lay {hand(match, 0)[0]} as {held}")

    expect(prompt(page)).to_have_text(f"You hold the {card_text(held)} yourself: it is a bluff!")
    expect(action(page, "challenge")).to_have_class(re.compile("sure"))
    assert_accessible(page)
    choose(page, held, f"A{held[1]}")
    assert action(page, "challenge").bounding_box() == place
    action(page, "lay").click()
    expect(prompt(page)).to_contain_text("Queued")
    match.move(2, "challenge")

    expect(page.locator("#note")).to_contain_text("A challenge came first")
    expect(card_button(page, held)).to_have_attribute("data-mark", "")
    assert action(page, "challenge").bounding_box() == place


def test_the_later_of_two_challenges_is_told_why_and_the_score_is_kept(seated, look):
    match = seated(pace="correspondence", confirm_moves=True, options={"deals": 2})
    *others, last = hand(match, 0)
    for card in others:
        match.move(0, f"lay {card} as AS")
        for seat in (1, 2):
            match.move(seat, "allow")
    match.move(0, f"lay {last} as {last}")
    page, name = look(match, 1), match.members[0].name
    expect(prompt(page)).to_contain_text(f"{name} wins the deal unless")

    action(page, "challenge").click()
    expect(page.locator("#question")).to_be_visible()
    match.move(2, "challenge")

    expect(page.locator("#announcer")).to_contain_text("Somebody else challenged first.")
    expect(page.locator("#question")).to_be_hidden()
    expect(page.locator(".bluff-verdict")).to_have_text("True!")
    expect(page.locator(".bluff-news")).to_contain_text(f"{name} wins deal 1.")
    expect(page.locator(".bluff-deal")).to_have_text("Deal 2 of 2")
    expect(page.locator(".seat[data-seat='0'] .bluff-wins")).to_have_accessible_name("1 deal won")
    assert_accessible(page)


def test_six_seats_and_27_cards_fit_a_phone_and_the_replay_shows_any_eyes(seated, look):
    match = seated(6, wanted=lambda state: state.turn == 1, pace="correspondence")

    def lay_and_challenge(layer, challenger, *, true=True):
        card = hand(match, layer)[0]
        claim = card if true else "3C" if card == "2C" else "2C"
        match.move(layer, f"lay {card} as {claim}")
        match.move(challenger, "challenge")

    for _ in range(5):
        lay_and_challenge(1, 0)
    lay_and_challenge(1, 5, true=False)
    for _ in range(2):
        lay_and_challenge(5, 0)
    match.move(5, f"lay {hand(match, 5)[0]} as 2D")
    page = look(match, 0)
    page.get_by_role("button", name="Dismiss").click()

    cards = page.locator(".bluff-cards button")
    expect(cards).to_have_count(27)
    assert_fit_for_fingers(cards)
    cards.last.click()
    expect(page.get_by_role("radio")).to_have_count(12)
    assert_fit_for_fingers(page.locator(".bluff-ranks label, .bluff-actions button"))
    for part in (".bluff-others .seat-plate", ".bluff-trail li", ".bluff-stack", ".bluff-said"):
        for element in page.locator(part).all():
            expect(element).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert_accessible(page)
    assert_fits_on_its_side(page, page.locator(".bluff-ranks label, .bluff-actions button"))

    step, hands = match.seen()["step"], [hand(match, seat) for seat in range(6)]
    for seat in range(1, 6):
        match.move(seat, "leave")
    page.goto(f"{match.path}?step={step}&eyes=all")
    expect(page.locator(".bluff-others .seat [data-card]")).to_have_count(sum(map(len, hands[1:])))
    expect(page.locator("#stage button:visible")).to_have_count(0)
    assert_accessible(page)
    page.locator("#replay-eyes").select_option("3")
    expect(page.locator(".bluff-others .seat [data-card]")).to_have_count(0)
    shown = page.locator(".bluff-cards .card").evaluate_all("all => all.map(c => c.dataset.card)")
    assert sorted(shown) == sorted(hands[3])


def test_a_hint_picks_the_card_and_the_claim(club, open_page):
    seed = seed_where("bluffstopp", 3, seat_0_leads, bots=2)
    match = Seated(club, "bluffstopp", [club.member()], seed=seed, bots=[("plain", "")] * 2)
    page = match.visit(open_page(match.members[0], None))
    expect(page.locator("#coach-words")).to_contain_text("Be first to get rid of your cards")

    with page.expect_response(re.compile("/hint")) as answer:
        page.get_by_role("button", name="Hint").click()
    _, card, _, claim = answer.value.json()["move"].split()
    expect(prompt(page)).to_have_text(f"You lay {card_text(card)} and say {card_text(claim)}.")
    expect(action(page, "lay")).to_have_class(re.compile("hinted"))
    assert_accessible(page)
