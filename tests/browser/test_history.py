import json
from random import Random

import pytest
from django.db import transaction
from django.utils import timezone
from playwright.sync_api import expect

from games.engine.setup import Setup
from games.seeding.plan import DemoMember
from games.seeding.staging import Staging
from games.tables import open_tables
from tests.support.browser import assert_accessible
from tests.support.inside import members_by_id


def play_each_game(ids):
    members = members_by_id(ids)
    bots = zip(ids, ["sharp", "plain", "plain"], strict=True)
    players = {pk: DemoMember("", "", bot, "quick") for pk, bot in bots}
    played = {}
    for game, seats in ("stop-the-bus", 3), ("bluffstopp", 3), ("stress", 2):
        with transaction.atomic():
            table = open_tables.open_table(
                members[0], Setup(game, seats, rated=True), entropy="mine", seed=game
            )
            for member in members[1:seats]:
                table = open_tables.join(table.id, member, "theirs")
            staging = Staging(table, players, Random(1))
            staging.play(None)
            staging.backdate(timezone.now())
        played[game] = table.id
    return played


@pytest.fixture(scope="module")
def people(club):
    return [club.member(name) for name in ("Historian", "W" * 30, "Märta van 't Hof")]


@pytest.fixture(scope="module")
def matches(club, people):
    return club.call(play_each_game, ids=[member.id for member in people])


@pytest.mark.parametrize(("size", "scheme"), [("phone", "dark"), ("desktop", "light")])
def test_every_page_is_accessible(open_page, people, matches, size, scheme):
    page = open_page(people[0], None, size=size, color_scheme=scheme)
    for path in [
        f"/history/?member=Historian&opponent={people[1].name}",
        "/history/?member=Nobody",
        f"/members/{people[1].name}/",
        "/leaderboards/bluffstopp/",
        *(f"/matches/{match_id}/review/" for match_id in matches.values()),
    ]:
        assert page.goto(path).ok
        assert_accessible(page)


def test_from_the_filters_to_a_review_its_record_and_its_replay(open_page, people, matches):
    page = open_page(None, "/history/", size="phone")
    page.locator("summary", has_text="Filters").click()
    page.get_by_label("Member", exact=True).fill("historian")
    page.get_by_label("Game").select_option("Stress")
    page.get_by_role("button", name="Show matches").click()
    page.wait_for_url("**/history/?member=historian&game=stress")
    page.get_by_role("link", name="Review").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    assert json.loads(download.value.path().read_text())["id"] == matches["stress"]
    page.locator(".plays a").first.click()
    page.wait_for_url(f"**/matches/{matches['stress']}/?step=*")


def checked(page):
    page.get_by_role("button", name="Check the shuffle").click()
    return page.locator(".shuffle-findings")


def test_the_browser_checks_the_shuffle_and_what_it_kept(open_page, matches):
    page = open_page(None, f"/matches/{matches['stop-the-bus']}/review/")
    expect(checked(page)).to_contain_text("Your browser checked this itself.")
    expect(page.locator(".shuffle-findings")).to_contain_text("kept nothing")
    expect(page.get_by_text("whoever runs the server can read its database")).to_be_visible()
    assert_accessible(page)
    commitment = page.locator(".shuffle-check").get_attribute("data-commitment")
    for shown, entropy, words in [
        (commitment, "mine", "are both in the proof"),
        (commitment, "dropped", "is not in the proof"),
        ("0" * 64, "mine", "another hash"),
    ]:
        page.evaluate(
            "([key, entropy]) => { localStorage.clear(); localStorage.setItem(key, entropy) }",
            [f"entropy:{shown}", entropy],
        )
        expect(checked(page)).to_contain_text(words)


def test_a_changed_card_or_seed_fails_the_browsers_check(club, open_page, matches):
    address = f"/matches/{matches['bluffstopp']}/"
    _, record = club.request("GET", f"{address}record.json")
    first, second, *rest = record["shuffles"][-1].split()
    swapped = [*record["shuffles"][:-1], " ".join([second, first, *rest])]
    page = open_page(None, f"{address}review/")
    for change in {"shuffles": swapped}, {"proof": record["proof"] | {"seed": "other"}}:
        page.route("**/record.json", lambda route, _, c=change: route.fulfill(json=record | c))
        expect(checked(page)).to_contain_text("The check failed")


def test_the_server_checks_for_a_browser_that_cannot_hash(open_page, matches):
    page = open_page(None, f"/matches/{matches['stress']}/review/")
    page.evaluate("delete Crypto.prototype.subtle")
    expect(checked(page)).to_contain_text("The server checked this")
