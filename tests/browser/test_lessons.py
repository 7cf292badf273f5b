import re

import pytest
from playwright.sync_api import expect

from games.rules import GAMES
from tests.support.browser import assert_accessible
from tests.support.matches import move_for
from tests.support.reviews import carelessly_played


def resign(match_id):
    move_for(match_id, 0, "leave")


@pytest.mark.parametrize("game", GAMES)
def test_the_worker_fills_in_the_review_and_a_mistake_is_tried_again(club, open_page, game):
    member = club.member(f"Pupil at {game}")
    match_id = club.call(carelessly_played, game=game, member=member.id)
    page = open_page(member, f"/matches/{match_id}/review/", size="phone")
    lesson = page.locator(".lesson").first
    expect(lesson).to_contain_text("A move to learn from", timeout=30_000)
    expect(lesson).to_contain_text(re.compile("Your move (did not work out|went well)"))
    if game == "stop-the-bus":
        page.locator("#deal-2 summary").click()
        expect(page.locator("#deal-2")).to_contain_text("Showdown")
    assert_accessible(page)
    cards = lesson.locator("figure", has_text="Your").locator(".card")
    held = cards.evaluate_all("cards => cards.map(card => card.dataset.card)")
    lesson.get_by_role("button", name="Try again").click()
    for card in held:
        expect(page.locator(f'#stage [data-card="{card}"]').first).to_be_visible()
    tried = page.url.split("/")[-2]
    club.call(resign, match_id=tried)
    page.reload()
    page.get_by_role("link", name="Back to the review").click()
    expect(lesson).to_be_visible()
