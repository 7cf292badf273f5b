"""What a member has not been shown is not seen, however they come back to a table."""

import re

import pytest
from playwright.sync_api import expect

from games.models import Match
from tests.browser.test_shared_device import add_member, play_together
from tests.support.boxes import layout_faults
from tests.support.browser import assert_accessible
from tests.support.bus_table import bus_match, first_swap, play_on, settle
from tests.support.card_tables import Seated, seed_where

SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
SHORT_PHONE = {"width": 375, "height": 553}


class Line:
    """The page's socket, which can hold its messages back as a locked phone does."""

    def __init__(self, page):
        self.held = None
        page.route_web_socket(re.compile("/ws/matches/"), self.connect)

    def connect(self, socket):
        self.socket = socket
        socket.connect_to_server().on_message(
            lambda text: socket.send(text) if self.held is None else self.held.append(text)
        )

    def wake(self, *, dropped):
        held, self.held = self.held, None
        if dropped:
            self.socket.close()
        else:
            for text in held:
                self.socket.send(text)


def bluffing_match(club):
    seed = seed_where("bluffstopp", 3, lambda state: state.turn == 0)
    members = [club.member() for _ in range(3)]
    return Seated(club, "bluffstopp", members, seed=seed, pace="correspondence")


def bluff(match):
    lays = (move.split() for move in match.seen()["legal"] if move.startswith("lay"))
    match.move(0, " ".join(next(lay for lay in lays if lay[1] != lay[3])))


@pytest.mark.parametrize("dropped", [True, False])
def test_an_unlocked_phone_says_why_the_hand_has_grown(club, open_page, dropped):
    match = bluffing_match(club)
    bluff(match)
    page = open_page(match.members[0], None, size="phone")
    page.set_viewport_size(SHORT_PHONE)
    line = Line(page)
    match.visit(page).get_by_role("button", name="Dismiss").first.click()
    before = match.until(lambda seen: seen["mine"]["seen"] == seen["revision"])["revision"]
    page.evaluate(SET_HIDDEN, True)
    line.held = []
    match.move(1, "challenge")
    assert match.seen()["mine"]["seen"] == before
    page.evaluate(SET_HIDDEN, False)
    line.wake(dropped=dropped)
    strip = page.locator("#catch-up")
    expect(strip).to_be_visible()
    expect(strip).to_contain_text("Your bluff was caught, and you drew 3 cards.")
    expect(page.locator("#onward")).to_be_in_viewport(ratio=0.99)
    page.get_by_role("button", name="Read every move").click()
    expect(page.locator("#catch-up-all")).to_contain_text(f"{match.members[0].name} draws")
    assert_accessible(settle(page))


def test_a_reload_keeps_the_strip_until_it_is_closed(club, open_page):
    match = bluffing_match(club)
    bluff(match)
    revision = match.move(1, "challenge")["revision"]
    page = match.visit(open_page(match.members[0], None, size="phone"))
    match.until(lambda seen: seen["mine"]["seen"] == revision)
    page.reload()
    strip = page.locator("#catch-up")
    expect(strip).to_contain_text("Your bluff was caught")
    strip.get_by_role("button", name="Dismiss").click()
    page.reload()
    expect(page.locator("#table")).to_have_attribute("data-connection", "current")
    expect(strip).to_be_hidden()


def test_a_grown_hand_crushes_nothing_on_a_short_phone(club, open_page):
    match = bluffing_match(club)
    page = open_page(match.members[0], None, size="phone")
    page.set_viewport_size(SHORT_PHONE)
    bluff(match)
    match.move(1, "challenge")
    for move in (None, match.seen(1)["legal"][0]):
        if move:
            match.move(1, move)
        match.visit(page)
        assert not layout_faults(settle(page), ".bluff-centre")


def run_out_of_time(match_id):
    match = Match.objects.get(pk=match_id)
    match.timing["clocks"][0]["due"] = match.created_at.timestamp()
    Match.objects.filter(pk=match_id).update(timing=match.timing, due_at=match.created_at)


def test_a_missed_turn_is_told_before_later_news(club, open_page):
    match = bus_match(club, [club.member(), club.member()], pace="correspondence")
    club.call(run_out_of_time, match.id)
    match.until(lambda seen: seen["step"] == 1)
    first_swap(match, 1, stop=True)
    page = match.visit(open_page(match.members[0], None, size="phone"))
    expect(page.locator("#catch-up-gist")).to_have_text(
        f"You ran out of time, so the club moved for you. {match.members[1].name} stops the bus."
    )


def test_a_showdown_that_nobody_called_is_explained(club, open_page):
    match = bus_match(club, [club.member(), club.member()], pace="correspondence")
    for turn in range(40):
        first_swap(match, turn % 2)
    page = match.visit(open_page(match.members[0], None, size="phone"))
    expect(page.locator("#catch-up-gist")).to_contain_text("Nobody stopped the bus in 20 turns.")


def test_on_a_shared_device_each_is_told_when_they_uncover_their_hand(club, open_page):
    match = bluffing_match(club)
    page = open_page(match.members[0], None, size="phone")
    add_member(page, match.members[1])
    play_together(page, match)
    bluff(match)
    revision = match.move(1, "challenge")["revision"]
    passing = page.locator(".cover-pass")
    expect(passing).to_have_text(f"Pass to {match.members[1].name}")
    expect(page.locator("#catch-up")).to_be_hidden()
    expect(passing).to_have_attribute("aria-disabled", "false")
    passing.click()
    expect(page.locator("#catch-up")).to_contain_text(f"You caught {match.members[0].name}")
    match.until(lambda seen: seen["mine"]["seen"] >= revision, seat=1)
    assert match.seen()["mine"]["seen"] < revision
    page.get_by_role("button", name="Cover the hand").click()
    expect(page.locator("#catch-up-moves li")).to_have_count(0)


def test_a_match_that_ended_meanwhile_says_how(club, open_page):
    members = [club.member(), club.member()]
    match = bus_match(club, members, pace="correspondence", options={"tokens": 1})
    play_on(match)
    loser = next(n for n, seat in enumerate(match.seen()["seats"]) if seat["place"] == 2)
    page = match.visit(open_page(members[loser], None, size="phone"))
    expect(page.locator("#verdict-how")).to_contain_text("You lost your last token with")
    expect(page.locator("#verdict-how")).to_be_visible()


def test_a_nudge_comes_with_a_text_to_send(club, open_page):
    match = bus_match(club, [club.member("Nils"), club.member()], pace="correspondence")
    page = match.visit(open_page(match.members[1], None, size="phone"))
    page.get_by_role("button", name="Nudge Nils").click()
    text = page.get_by_label("Send this yourself")
    expect(text).to_have_value(re.compile(rf"^Nils, it is your turn in .*! http.*{match.path}$"))
    assert_accessible(settle(page))
    page.keyboard.press("Escape")
    first_swap(match, 0)
    expect(page.locator("#nudge")).to_be_hidden()


def test_a_link_into_a_replay_shows_the_position_and_not_the_showdown_before_it(club, open_page):
    options = {"swap_all": True}
    match = bus_match(club, [club.member(), club.member()], pace="correspondence", options=options)
    match.move(0, "stop")
    first_swap(match, 1)
    match.move(1, "swap all")
    page = open_page(match.members[0], f"{match.path}?step=2")
    expect(page.get_by_role("slider")).to_have_value("2")
    showdown = page.locator(".bus-showdown")
    expect(showdown).to_be_hidden()
    for step, is_shown in (("0", False), ("2", True), ("3", False)):
        page.get_by_role("slider").fill(step)
        expect(showdown).to_be_visible(visible=is_shown)
