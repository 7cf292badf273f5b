"""Makes the README's three pictures again, at a club of its own: `make screenshots`."""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect

import tests.support.with_django  # noqa: F401
from games.rules.hand_ranking import kind_of
from games.rules.stop_the_bus import best_swap, swapped
from tests.support.browser import chromium
from tests.support.bus_table import play_on, settle
from tests.support.card_tables import Seated, seed_where
from tests.support.club import CHECKOUT, Club
from tests.support.pages import Pages, Profiles

NAMES = ("Demo Åsa", "Demo Piet", "Demo Zoé", "Demo Sam")
COURTS = set("JQK")


def card_button(page, card):
    return page.locator(f"#stage button:has([data-card='{card}'])")


def stop_the_bus(club, members, page):
    """The first seat is about to make a running flush."""

    def promising(state):
        hand = state.hands[0]
        best = swapped(hand, *best_swap(hand, state.middle))
        courts = COURTS & {card[0] for card in best}
        return state.turn == 0 and kind_of(best) == "running_flush" and len(courts) > 1

    seed = seed_where("stop-the-bus", len(members), promising)
    match = Seated(club, "stop-the-bus", members, seed=seed, turn_seconds=120)
    match.visit(page)
    view = match.seen()["view"]
    for card in best_swap(view["seats"][0]["hand"], view["middle"]):
        card_button(page, card).click()
    return match


def bluffstopp(club, members, page):
    """Three claims are on the pile, and the first seat is about to bluff."""

    def heartless(state):
        return state.turn == 1 and all(card[1] != "H" for card in state.hands[0])

    seed = seed_where("bluffstopp", len(members), heartless)
    match = Seated(club, "bluffstopp", members, seed=seed, turn_seconds=120)
    for seat, claim in ((1, "4H"), (2, "7H"), (3, "TH")):
        card = match.seen(seat)["view"]["seats"][seat]["hand"][0]
        match.move(seat, f"lay {card} as {claim}")
        match.until(lambda seen: seen["wait"]["kind"] == "turn")
    match.visit(page)
    card_button(page, match.seen()["view"]["seats"][0]["hand"][2]).click()
    page.get_by_role("radio", name="queen of hearts").check()
    return match


def stress(club, members, page):
    """In the thick of the race."""
    match = Seated(club, "stress", members[:2], turn_seconds=120)
    play_on(match, step=13)
    while match.seen()["wait"]["kind"] != "race":
        play_on(match, step=match.seen()["step"] + 1)
    match.visit(page)
    return match


def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, Club(scratch) as club, chromium() as browser:
        members = [club.member(name) for name in NAMES]
        for scene in (stop_the_bus, bluffstopp, stress):
            page = Pages(Profiles(browser)).open(
                club, members[0], None, size="phone", device_scale_factor=1.5
            )
            match = scene(club, members, page)
            page.locator("#catch-up").evaluate("(strip) => strip.remove()")
            for passing in (".seat-cut", "#note:visible"):
                expect(page.locator(passing)).to_have_count(0)
            picture = folder / f"{scene.__name__.replace('_', '-')}.png"
            settle(page).screenshot(path=picture, animations="disabled")
            page.context.close()
            # Or the next picture's header would count this match as waiting.
            match.move(0, "leave")
            print(f"{picture}: {picture.stat().st_size // 1000} KB")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else CHECKOUT / "docs" / "screenshots")
