"""A long six-seat match through a dropped connection and a crash of the web process."""

import os
import signal
import time

import pytest
from playwright.sync_api import expect

from games.engine.time.outages import TO_RECONNECT
from games.engine.time.timing import as_datetime
from games.models import Move, Outage
from games.rules.record import check_record
from tests.support.bus_table import bus_match, pick_two, play_on, swap_button
from tests.support.matches import play_step, table_of

MISSED = 70
CRASH_SECONDS = 3


def play_until_turn_of(match_id, seats, step):
    while (table := table_of(match_id)).step < step or table.wait.seats[0] not in seats:
        play_step(match_id)
    return table.wait.seats[0]


def longest_grace_since(moment):
    outages = Outage.objects.filter(ended_at__gt=as_datetime(moment))
    return max(outage.grace for outage in outages)


def any_missed(match_id):
    return Move.objects.filter(match_id=match_id, missed=True).exists()


def assert_shows(page, match, seat):
    hand = match.seen(seat)["view"]["seats"][seat]["hand"]
    expect(page.locator("#table")).to_have_attribute("data-connection", "current")
    page.wait_for_function(
        """(hand) => [...document.querySelectorAll(".bus-hand .card")]
            .map((card) => card.dataset.card).sort().join() === hand""",
        arg=",".join(sorted(hand)),
    )


def swap(page):
    expect(page.locator(".bus-prompt.yours")).to_be_visible()
    # Not a click, as a showdown may put itself away at any moment.
    page.locator(".bus-showdown > .button").dispatch_event("click")
    pick_two(page)
    swap_button(page).click()


@pytest.mark.drill
def test_six_seats_reach_the_right_result_through_a_drop_and_a_crash(club, open_page):
    match = bus_match(club, [club.member() for _ in range(6)], options={"tokens": 5}, rated=True)
    phone = match.visit(open_page(match.members[0], None, size="phone"))
    desktop = match.visit(open_page(match.members[1], None))
    pages = [phone, desktop]
    for page in pages:
        swap(page)
    match.until(lambda seen: seen["step"] == 2)

    phone.context.set_offline(True)
    expect(phone.locator("#connection")).to_contain_text("Connection lost")
    lines = phone.locator("#move-list li")
    before = lines.count()
    seat = club.call(play_until_turn_of, match.id, (0, 1), 2 + MISSED)
    assert_shows(desktop, match, 1)
    assert lines.count() == before
    phone.context.set_offline(False)
    assert_shows(phone, match, 0)
    assert lines.count() >= before + MISSED

    waiting = match.seen(seat)
    club.process.send_signal(signal.SIGSTOP)  # Or `up` would start it again at once.
    try:
        os.killpg(club.pid("web"), signal.SIGKILL)
        swap(pages[seat])
        time.sleep(CRASH_SECONDS)
    finally:
        club.process.send_signal(signal.SIGCONT)
    for page in pages:
        expect(page.locator("#table")).to_have_attribute("data-connection", "current")
    after = match.until(lambda seen: seen["step"] > waiting["step"])
    assert after["step"] == waiting["step"] + 1
    assert club.call(longest_grace_since, waiting["now"] / 1000) == TO_RECONNECT

    swap(pages[club.call(play_until_turn_of, match.id, (0, 1), 0)])
    match.until(lambda seen: seen["step"] > after["step"])
    play_on(match)
    record, ended = match.record(), match.seen()
    check_record(record)
    assert not club.call(any_missed, match.id)
    for seat, page in enumerate(pages):
        expect(page.locator("#places li")).to_have_count(6)
        expect(page.locator("#places .yours .place")).to_have_text(str(record["places"][seat]))
    assert [each["place"] for each in ended["seats"]] == record["places"]
    winner = record["places"].index(1)
    assert ended["seats"][winner]["rating_change"] > 0
    expect(desktop.locator("#move-list li")).to_have_count(lines.count())
