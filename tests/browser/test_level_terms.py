"""A host levels the terms for a child, from the waiting room to the first hint."""

from playwright.sync_api import expect

from tests.support.browser import assert_accessible


def test_a_family_of_five_plays_to_the_end_and_the_last_to_arrive_gets_help(club, open_page):
    *players, child = (club.member() for _ in range(5))
    host = open_page(players[0], "/tables/new/?game=stop-the-bus", size="phone")
    host.get_by_role("button", name="Stop the Bus").click()
    host.locator("#change-terms > summary").click()
    host.locator("[name=live_seconds]").select_option("300")
    match_id = host.locator("#waiting-room").get_attribute("data-match")
    for other in players[1:]:
        club.api(other, "POST", f"/matches/{match_id}/join", {})
    expect(host.locator("#free-seats")).to_have_text("4 players")
    to_the_end = host.get_by_role("button", name="Everybody plays to the end")
    expect(to_the_end).to_be_hidden()
    page = open_page(child, f"/matches/{match_id}/", size="phone")
    page.get_by_role("button", name="Take a seat").click()
    expect(page.get_by_text("The host starts the match.")).to_be_visible()

    to_the_end.click()
    expect(host.get_by_role("button", name="Let players go out")).to_be_visible()
    fold = host.locator("details", has_text=f"Give help to {child.name}")
    fold.locator("summary").click()
    fold.get_by_role("radio", name="Medium").check()
    fold.get_by_role("checkbox", name="Hints").check()
    assert_accessible(host)
    fold.get_by_role("button", name="Save").click()
    expect(page.locator("#seats")).to_contain_text("2 more tokens · Hints")
    host.get_by_role("button", name="Start with 5 players").click()

    for each in (host, page):
        expect(each.get_by_role("img", name="2 more tokens · Hints")).to_have_text("+2")
        expect(each.get_by_role("img", name="12 tokens")).to_be_visible()
        expect(each.get_by_text("Deal 1 of 10")).to_be_visible()
    expect(host.locator("#hint")).to_have_count(0)
    while (match := club.api(child, "GET", f"/matches/{match_id}"))["view"]["turn"] != 4:
        mover = players[match["view"]["turn"]]
        swap = club.api(mover, "GET", f"/matches/{match_id}")["legal"][0]
        move = {"move": swap, "step": match["step"], "key": "first"}
        club.api(mover, "POST", f"/matches/{match_id}/moves", move)
    expect(page.locator("#hint")).to_have_attribute("aria-disabled", "false")
    page.locator("#hint").click()
    expect(page.locator(".hinted").first).to_be_visible()
