import time

import pytest

from accounts import away
from accounts.models import Member
from games.actions import agreements, tables
from games.engine import deadlines
from games.engine.caller import Caller
from games.engine.outages import beat
from games.engine.setup import Setup
from games.models import Match, Move, Outage
from games.wording.durations import DAY
from tests.support.matches import happenings, new_members, play_step, started_match, table_of
from tests.support.refusals import refused

BOTH = ("web_at", "sweep_at")


def run(clock, seconds, sides=BOTH):
    """These sides of the club run, second by second."""
    for _ in range(seconds):
        clock.skip(1)
        for side in sides:
            beat(side)
        if "sweep_at" in sides:
            deadlines.sweep()


def time_left(match_id):
    return table_of(match_id).timing.clocks[0].due - time.time()


@pytest.fixture
def match_id(clock):
    match_id = started_match("stop-the-bus", new_members(2), turn_seconds=15)
    run(clock, 5)
    return match_id


def test_a_stopped_club_gives_the_time_back_once(clock, match_id):
    clock.skip(3600)
    run(clock, 1)
    assert time_left(match_id) == 10
    assert happenings(match_id, "outage") == [{"code": "outage", "seconds": 3601}]
    run(clock, 9)
    assert not Move.objects.exists()
    run(clock, 1)
    assert Move.objects.get().missed


@pytest.mark.parametrize("alive", BOTH)
def test_nothing_expires_while_one_side_is_down(clock, match_id, alive):
    run(clock, 20, [alive])
    assert not Move.objects.exists()
    run(clock, 1)
    assert time_left(match_id) == 10


def test_a_task_left_over_from_before_the_outage_expires_nothing(clock, match_id):
    clock.skip(60)
    beat("web_at")
    deadlines.advance(match_id)
    assert not Move.objects.exists()


def test_gaps_that_overlap_are_one_outage(clock, match_id):
    run(clock, 12, ["web_at"])
    clock.skip(12)
    run(clock, 12, ["sweep_at"])
    run(clock, 1)
    assert Outage.objects.count() == 1
    assert time_left(match_id) == 10


def test_a_gap_of_ten_seconds_is_not_given_back(clock, match_id):
    clock.skip(7)
    run(clock, 1)
    assert time_left(match_id) == 2


def test_a_clock_gets_back_only_what_it_lost(clock, match_id):
    run(clock, 20, ["web_at"])
    play_step(match_id)
    run(clock, 4, ["web_at"])
    run(clock, 1)
    assert time_left(match_id) == 15


def open_table():
    return tables.open_table(*new_members(1), Setup("bluffstopp", 4, pace="correspondence")).id


def practice_match():
    match_id = started_match("stop-the-bus", new_members(1), bots=1)
    if table_of(match_id).timing.bots:
        play_step(match_id)
    return match_id


@pytest.mark.parametrize("idle_table", [open_table, practice_match])
def test_an_idle_table_is_not_closed_for_the_days_that_the_club_was_down(clock, idle_table):
    match_id = idle_table()
    clock.wait(DAY)
    clock.skip(10 * DAY)
    run(clock, 1)
    clock.wait(6 * DAY - 1)
    assert table_of(match_id).status != "cancelled"
    clock.wait(1)
    assert table_of(match_id).status == "cancelled"


def test_days_for_which_the_club_was_down_are_not_silent_days(clock):
    members = new_members(2)
    table = table_of(
        started_match("stop-the-bus", members, pace="correspondence", remind_only=True)
    )
    (seat,) = table.wait.seats
    other = Caller(table.members[1 - seat])
    clock.wait(DAY)
    clock.skip(20 * DAY)
    run(clock, 1)
    clock.wait(13 * DAY - 1)
    with refused("not_silent"):
        agreements.remove_silent_seat(table.id, other, seat)
    clock.wait(1)
    assert agreements.remove_silent_seat(table.id, other, seat).status == "finished"


@pytest.mark.parametrize("back", [["web_at"], BOTH])
def test_going_away_before_an_outage_is_given_back_loses_none_of_it(clock, back):
    members = new_members(2, quiet_from="00:00", quiet_until="00:00")
    table = table_of(started_match("stop-the-bus", members, pace="correspondence"))
    clock.wait(DAY / 2)
    clock.skip(3 * DAY)
    for side in back:
        beat(side)
    away.go_away(Member.objects.get(pk=table.members[table.wait.seats[0]]), 2)
    run(clock, 1)
    assert time_left(table.id) == 2.5 * DAY - 1


def test_a_broken_match_holds_up_no_other_and_quotes_no_card(clock, match_id, caplog):
    sound = started_match("stop-the-bus", new_members(2), turn_seconds=15)
    Match.objects.filter(pk=match_id).update(snapshot={"AS KS": 1})
    clock.wait(16)
    assert table_of(sound).step == 1
    assert match_id in caplog.text
    assert "AS KS" not in caplog.text
    assert Match.objects.get(pk=match_id).due_at.timestamp() > time.time()
