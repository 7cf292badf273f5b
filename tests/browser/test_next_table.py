"""The way from one table of an evening to the next, when pages load slowly."""

import re

from playwright.sync_api import expect

from tests.support.inside import members_by_id
from tests.support.tournaments import decide, started

# The timer that leads to the standings fires while the next page loads, however fast the machine.
TIMER_FIRES_DURING_A_LOAD = """
    const later = setTimeout;
    globalThis.setTimeout = (act, ms, ...more) => {
        if (ms !== 9000) return later(act, ms, ...more);
        const fire = () => later(() => { act(); console.log("timer fired"); }, 200);
        navigation.addEventListener("navigate", fire, { once: true });
        console.log("timer set");
    };
"""


def start_evening(ids):
    members = members_by_id(ids)
    return started(members, organiser=members[0], table_size=2).pk


def test_a_slow_load_of_the_next_table_is_not_overtaken_by_the_standings(club, open_page):
    members = [club.member() for _ in range(2)]
    path = f"/tournaments/{club.call(start_evening, [member.id for member in members])}"
    (first,) = club.api(None, "GET", path)["rounds"][0]["matches"]
    page, asked, held = open_page(members[0], "/rules/"), [], []
    page.add_init_script(TIMER_FIRES_DURING_A_LOAD)
    with page.expect_websocket(lambda socket: path in socket.url):
        page.goto(f"/matches/{first}/")
    expect(page.locator(".bus-hand .card")).to_have_count(3)
    page.on("request", lambda each: each.is_navigation_request() and asked.append(each.url))
    page.route(re.compile(f"/matches/(?!{first})[^/]+/$"), lambda route: held.append(route))
    with page.expect_console_message(lambda message: message.text == "timer set"):
        club.call(decide, first)
    expect(page.locator("#tournament-clock")).not_to_be_empty()
    with page.expect_console_message(lambda message: message.text == "timer fired"):
        club.api(members[0], "POST", f"{path}/next-round")
    held[0].continue_()
    expect(page.locator(".table-title")).to_contain_text("Round 2")
    (second,) = club.api(None, "GET", path)["rounds"][1]["matches"]
    assert [url.split("/")[-2] for url in asked] == [second]
