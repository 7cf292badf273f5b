"""An evening through the pages alone: nobody reloads, and nobody looks for their table."""

import re
import time
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from games.models import Match, Round, Tournament
from tests.support.browser import assert_accessible
from tests.support.club import wait_until
from tests.support.inside import members_by_id
from tests.support.screens import screen_faults
from tests.support.tournaments import decide, overview, planned, started

AT_A_TABLE = re.compile("/matches/")


def test_players_are_carried_to_their_tables_and_on_to_the_podium(club, open_page):
    members = [club.member(name) for name in ("Åsa", "Piet")]
    host = open_page(members[0], "/tournaments/new/", size="phone")
    host.get_by_label("Name").fill("Friday cards")
    host.get_by_label("Starts").fill("")
    before = host.locator("#length").inner_text()
    host.get_by_label("Rounds", exact=True).fill("2")
    expect(host.locator("#length")).not_to_have_text(before)
    assert_accessible(host)
    host.get_by_role("button", name="Set it up").click()
    host.get_by_role("button", name="Count me in").click()
    expect(host.get_by_text("You are checked in")).to_be_visible()
    link = host.url
    other = open_page(members[1], link)
    other.get_by_role("button", name="Count me in").click()
    screen = open_page(None, f"{link}screen/", reduced_motion="no-preference")
    host.get_by_role("button", name="Start now").click()

    for number in (1, 2):
        for page in (host, other):
            expect(page).to_have_url(AT_A_TABLE)
            expect(page.locator(".table-title")).to_contain_text(f"Round {number}")
            expect(page.locator(".bus-hand .card")).to_have_count(3)
        expect(screen.locator("#state")).to_contain_text(f"Round {number} of 2")
        assert screen.locator(".card").count() == 0
        assert screen_faults(screen) == []
        club.call(decide, host.url.split("/")[-2])
        for page in (host, other):
            expect(page).to_have_url(link)
        if number == 1:
            expect(other.locator("#state .countdown")).to_have_text(re.compile(r"0:\d\d"))
            expect(other.locator(".standings tbody tr").first).to_contain_text("Åsa")
            assert_accessible(host)
            other.goto("/rules/")
            host.get_by_text("For the organiser").click()
            host.get_by_role("button", name="Start the next round now").click()

    for page in (host, screen):
        expect(page.locator(".podium .step-1")).to_contain_text("Åsa")
        assert_accessible(page)
    assert screen_faults(screen) == []


def start_a_limited_round(ids):
    evening = started(members_by_id(ids), round_count=1, round_seconds=600)
    return overview(evening).tables[1][0].match_id


def reach_the_limit(match_id):
    now, rounds = datetime.now(UTC), Round.objects.filter(fixtures__match=match_id)
    rounds.update(started_at=now - timedelta(hours=1))
    Tournament.objects.filter(rounds__in=rounds).update(due_at=now)


def test_a_result_says_that_time_was_up(club, open_page):
    members = [club.member() for _ in range(3)]
    match_id = club.call(start_a_limited_round, [each.id for each in members])
    page = open_page(members[0], f"/matches/{match_id}/", size="phone")
    expect(page.locator(".bus-hand .card")).to_have_count(3)
    club.call(reach_the_limit, match_id)
    expect(page.locator("[data-pane=result]")).to_contain_text("The round's time is up")


def plan_for(starts_at):
    planned(starts_at=datetime.fromisoformat(starts_at), name="Far away")


def test_a_visitor_sees_the_list_on_their_own_clock(club, open_page):
    starts_at = (datetime.now(UTC) + timedelta(days=2)).replace(hour=9, minute=0)
    club.call(plan_for, starts_at.isoformat())
    page = open_page(None, "/tournaments/", timezone_id="Asia/Tokyo")
    expect(page.get_by_role("link", name="Far away").locator("time")).to_contain_text("18:00")


def test_a_player_whom_the_organiser_entered_needs_only_any_page_open(club, open_page):
    organiser, child = club.member(), club.member("Nils")
    plan = {"name": "Tonight", "kind": "evening", "game": "stress", "table_size": 2, "rounds": 1}
    path = "/tournaments/" + club.api(organiser, "POST", "/tournaments", plan)["id"]
    club.api(organiser, "POST", f"{path}/invitations", {"names": ["Nils"], "enter": True})
    for action in ("join", "check-in"):
        club.api(organiser, "POST", f"{path}/{action}")
    page = open_page(child, "/rules/", size="phone")
    wait_until(lambda: club.api(child, "GET", path)["you"]["checked_in"], "the check-in")
    club.api(organiser, "POST", f"{path}/start")
    expect(page).to_have_url(AT_A_TABLE)


def deal_ahead(member_ids):
    """An evening's first table, hidden for long enough for a slow machine to load it."""
    evening = started(members_by_id(member_ids), table_size=2, turn_seconds=300)
    match_id = overview(evening).tables[1][0].match_id
    hide(match_id, 25)
    return match_id


def hide(match_id, seconds):
    match = Match.objects.get(pk=match_id)
    Match.objects.filter(pk=match_id).update(timing=match.timing | {"opens": time.time() + seconds})


def test_a_table_that_is_dealt_ahead_gets_its_cards_on_the_socket_that_waited(club, open_page):
    members = [club.member(), club.member()]
    page, sockets = open_page(members[0], "/rules/"), []
    page.on("websocket", lambda socket: "/matches/" in socket.url and sockets.append(socket))
    page.goto("about:blank")
    match_id = club.call(deal_ahead, [each.id for each in members])
    page.goto(f"{club.url}/matches/{match_id}/")
    expect(page.locator("#loading")).to_be_visible()
    wait_until(lambda: page.wait_for_timeout(50) or sockets)
    assert page.locator("#stage .card").count() == 0
    club.call(hide, match_id, 0)
    expect(page.locator(".bus-hand .card")).to_have_count(3)
    club.call(decide, match_id)
    expect(page.locator("#ended")).to_be_visible()
    assert len(sockets) == 1


def begin_in(match_id, seconds):
    hide(match_id, seconds)
    starts = datetime.now(UTC) + timedelta(seconds=seconds)
    Round.objects.filter(fixtures=match_id).update(started_at=starts)


def test_a_player_who_leaves_the_countdown_is_led_back_when_the_round_begins(club, open_page):
    organiser, *players = (club.member() for _ in range(3))
    page = open_page(players[0], "/rules/", size="phone")
    page.goto("about:blank")
    path, match_id = club.call(start_with, organiser.id, [each.id for each in players])
    club.call(begin_in, match_id, 40)
    page.goto(f"{club.url}/matches/{match_id}/?ahead")
    expect(page.locator("#opens-in")).to_have_text(re.compile(r"0:\d\d"))
    page.goto(club.url + path)
    club.call(begin_in, match_id, -1)
    expect(page).to_have_url(f"{club.url}/matches/{match_id}/")
    expect(page.locator(".bus-hand .card")).to_have_count(3)


def start_with(organiser_id, member_ids):
    (organiser,) = members_by_id([organiser_id])
    evening = started(
        members_by_id(member_ids), organiser=organiser, table_size=2, turn_seconds=300
    )
    return evening.get_absolute_url(), overview(evening).tables[1][0].match_id


def test_a_push_leaves_the_organisers_fold_focus_and_open_list_alone(club, open_page):
    organiser, first, second, *players = (club.member() for _ in range(7))
    path, match_id = club.call(start_with, organiser.id, [each.id for each in players])
    page = open_page(organiser, path)
    names, standings = page.locator("#removed-player"), page.locator("#standings")

    page.locator("#round-1").click()
    club.call(decide, match_id)
    expect(page.locator("#rounds")).to_contain_text("Result")
    assert page.locator("#rounds details[open]").count() == 0

    page.get_by_text("For the organiser").click()
    page.get_by_role("button", name="Add a round").focus()
    club.api(first, "POST", f"{path}join")
    expect(names).to_contain_text(first.name)
    expect(page.get_by_role("button", name="Add a round")).to_be_focused(timeout=1000)

    names.click()
    club.api(second, "POST", f"{path}join")
    expect(standings).to_contain_text(second.name)
    assert second.name not in names.text_content()
    page.keyboard.press("Escape")
    page.locator("h1").click()
    expect(names).to_contain_text(second.name)
