import time

import psycopg
import pytest
from django.core.cache import caches
from django.db import OperationalError, connection, transaction

from accounts import away
from accounts.models import Member, Notice
from games.access.caller import Caller
from games.engine.setup import Setup
from games.engine.time import bot_turns, deadlines
from games.engine.time.clock_steps import follow_step_back
from games.engine.time.outages import (
    STORED_EVERY,
    TO_RECONNECT,
    TO_RETRY,
    beat,
    last_pulse,
    until_next_pulse,
)
from games.engine.time.web_pulses import PAGES_PATIENCE
from games.models import Match, Move, Outage, Pulse
from games.tables import agreements, open_tables
from games.wording.durations import DAY
from tests.support.club import wait_until
from tests.support.full_disk import fill_disk, free_disk
from tests.support.matches import (
    happenings,
    move_for,
    new_members,
    play_step,
    started_match,
    table_of,
)
from tests.support.refusals import refused

BOTH = ("web_at", "sweep_at")


def run(clock, seconds, sides=BOTH):
    """These sides of the club run, second by second."""
    for _ in range(seconds):
        clock.skip(1)
        for side in sides:
            beat(side)
        if "sweep_at" in sides:
            follow_step_back()
            bot_turns.play_bots()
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
    assert time_left(match_id) == 10 + TO_RECONNECT
    assert happenings(match_id, "outage") == [{"code": "outage", "seconds": 3601 + TO_RECONNECT}]
    run(clock, 9 + TO_RECONNECT)
    assert not Move.objects.exists()
    run(clock, 1)
    assert Move.objects.get().missed


@pytest.mark.parametrize("alive", BOTH)
def test_nothing_expires_while_one_side_is_down(clock, match_id, alive):
    run(clock, 20, [alive])
    assert not Move.objects.exists()
    run(clock, 1)
    assert time_left(match_id) == 10 + TO_RECONNECT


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
    assert time_left(match_id) == 10 + TO_RECONNECT


def test_a_gap_of_two_seconds_is_not_given_back(clock, match_id):
    clock.skip(1)
    run(clock, 1)
    assert time_left(match_id) == 8


def test_a_stall_is_given_back_without_a_line_in_the_log(clock, match_id):
    for stalls in range(1, 6):
        clock.skip(2)
        run(clock, 1)
        assert time_left(match_id) == 10 + stalls * TO_RETRY
    assert happenings(match_id, "outage") == []


def test_a_restart_leaves_time_to_reconnect_however_quick_it_was(clock, match_id):
    clock.skip(1)
    beat("web_at", starting=True)
    deadlines.sweep()
    assert time_left(match_id) == 10 + TO_RECONNECT


def run_webs(clock, seconds, *processes):
    for _ in range(seconds):
        clock.skip(1)
        for process in processes:
            beat("web_at", process=process)
        beat("sweep_at")
        follow_step_back()
        deadlines.sweep()


def kill(process):
    """Its connection to the database ends with it."""
    with psycopg.connect(**connection.get_connection_params()) as own:
        backend = own.info.backend_pid

    def has_ended():
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_stat_clear_snapshot()")
            cursor.execute("SELECT FROM pg_stat_activity WHERE pid = %s", [backend])
            return not cursor.rowcount

    wait_until(has_ended)
    pulse = Pulse.objects.get()
    pulse.webs[process]["backend"] = backend
    pulse.save()


@pytest.mark.parametrize("left", [9, 1])
def test_one_of_two_web_processes_dies_and_its_time_is_given_back_once(clock, match_id, left):
    run_webs(clock, 10 - left, "one", "two")
    kill("two")
    run_webs(clock, 3, "one")
    assert time_left(match_id) == left + TO_RECONNECT
    run_webs(clock, left + TO_RECONNECT - 1, "one")
    assert not Move.objects.exists()
    run_webs(clock, 1, "one")
    assert Move.objects.get().missed
    assert Outage.objects.count() == 1


def test_a_web_process_that_hangs_stops_the_clocks_until_its_pages_have_left(clock, match_id):
    run_webs(clock, 1, "one", "two")
    run_webs(clock, PAGES_PATIENCE.seconds + 1, "one")
    assert time_left(match_id) == 9 + TO_RECONNECT
    run_webs(clock, 3, "one")
    assert time_left(match_id) == 6 + TO_RECONNECT


def test_a_stall_of_one_of_two_web_processes_is_given_back(clock, match_id):
    run_webs(clock, 1, "one", "two")
    run_webs(clock, 4, "one")
    run_webs(clock, 1, "one", "two")
    assert time_left(match_id) == 9 + TO_RETRY


def test_a_web_process_that_is_replaced_at_once_is_one_outage(clock, match_id):
    run_webs(clock, 1, "old")
    kill("old")
    clock.skip(1)
    beat("web_at", starting=True, process="new")
    run_webs(clock, 5, "new")
    assert time_left(match_id) == 4 + TO_RECONNECT


def test_two_web_processes_follow_a_step_back(clock, match_id):
    run_webs(clock, 1, "one", "two")
    clock.skip(-3600)
    run_webs(clock, 1, "one")
    kill("two")
    run_webs(clock, 4, "one")
    assert list(Pulse.objects.get().webs) == ["one"]


def test_web_processes_stop_storing_pulses_once_no_deadline_is_near(clock, match_id):
    run_webs(clock, 1, "one", "two")
    Match.objects.update(due_at=None)
    run_webs(clock, 1, "one", "two")
    stored = Pulse.objects.values().get()
    run_webs(clock, 10, "one", "two")
    assert Pulse.objects.values().get() == stored
    assert not Outage.objects.exists()


def test_a_stall_costs_a_slow_table_no_write_until_it_falls_due(clock):
    members = new_members(2, quiet_from="00:00", quiet_until="00:00")
    table = table_of(started_match("stop-the-bus", members, pace="correspondence"))
    run(clock, 1)
    clock.skip(4)
    run(clock, 1)
    assert table_of(table.id).revision == table.revision
    clock.wait(DAY - 6)
    assert time_left(table.id) == 5


def stored_pulses(clock, seconds):
    stored = set()
    for _ in range(seconds):
        run(clock, 1)
        stored.add(Pulse.objects.values_list(*BOTH).get())
    return len(stored)


@pytest.fixture
def slow_table(clock):
    """Its club's latest pulses are only in Redis."""
    members = new_members(2, quiet_from="00:00", quiet_until="00:00")
    match_id = started_match("stop-the-bus", members, pace="correspondence")
    run(clock, 20)
    return table_of(match_id)


def test_an_idle_club_seldom_stores_a_pulse_and_is_known_to_be_up(clock, slow_table):
    assert stored_pulses(clock, 2 * STORED_EVERY.seconds) == 3
    assert last_pulse().sweep_at.timestamp() == time.time()
    assert not Outage.objects.exists()


def test_every_pulse_is_stored_while_a_live_clock_runs(clock, match_id):
    assert stored_pulses(clock, 5) == 5


@pytest.mark.parametrize("alive", [[], ["web_at"], ["sweep_at"]])
def test_an_idle_club_gives_back_just_what_was_lost(clock, slow_table, alive):
    before = time_left(slow_table.id)
    run(clock, 14, alive)
    run(clock, 1)
    assert time_left(slow_table.id) == before


def test_pulses_that_redis_has_lost_cost_nobody_any_time(clock, slow_table):
    before = time_left(slow_table.id)
    caches["redis"].clear()
    clock.skip(14)
    run(clock, 1)
    assert before < time_left(slow_table.id) <= before + STORED_EVERY.total_seconds()


@pytest.fixture
def last_card(clock):
    """A Bluffstopp table whose last card has just been laid."""
    table = table_of(started_match("bluffstopp", new_members(3), seed="1"))
    while not table.wait.last_card:
        table = play_step(table.id)
    beat("web_at")
    return table


@pytest.mark.parametrize("killed_after", range(8))
def test_a_hold_outlasts_a_crash_at_any_moment_of_it(clock, last_card, killed_after):
    run(clock, killed_after)
    for _ in range(4):
        run(clock, 1, ["sweep_at"])
        deadlines.advance(last_card.id)
    beat("web_at", starting=True)
    run(clock, TO_RECONNECT)
    assert table_of(last_card.id).step == last_card.step
    assert time_left(last_card.id) == 8 - killed_after
    move_for(last_card.id, last_card.wait.seats[0], "challenge")


def test_a_hold_ends_with_a_pulse_at_its_very_end(clock, last_card):
    run(clock, 7)
    clock.skip(0.25)
    assert until_next_pulse() == 0.75
    clock.skip(0.75)
    assert deadlines.advance(last_card.id) == "pulse"
    assert table_of(last_card.id).step == last_card.step
    beat("web_at")
    deadlines.advance(last_card.id)
    assert Move.objects.last().move == "proceed"


def test_a_card_laid_before_all_pages_are_back_is_held_until_they_can_be(clock):
    match_id = started_match("bluffstopp", new_members(3), seed="1")
    run(clock, 1)
    beat("web_at", starting=True)
    run(clock, 1)
    play_step(match_id)
    assert time_left(match_id) == TO_RECONNECT - 1 + 4


def test_a_bot_does_not_race_on_while_its_opponent_reconnects(clock):
    started_match("stress", new_members(1), bots=1)
    beat("web_at")
    clock.skip(0.5)
    beat("web_at", starting=True)
    run(clock, TO_RECONNECT - 1)
    assert not Move.objects.exists()
    run(clock, 1)
    assert Move.objects.get().seat == 1


@pytest.mark.parametrize("tries_to_move", [True, False])
def test_moves_that_cannot_be_saved_are_an_outage(clock, match_id, caplog, client, tries_to_move):
    fill_disk()
    run(clock, 9)
    with pytest.raises(OperationalError), transaction.atomic():
        if tries_to_move:
            play_step(match_id)
        else:
            run(clock, 1)
    run(clock, 30)
    assert caplog.text.count("No space left") == 1
    assert client.get("/healthz").json()["checks"]["saving"] is False
    free_disk()
    run(clock, 1)
    assert client.get("/healthz").status_code == 200
    assert not Move.objects.exists()
    assert time_left(match_id) == 1 + TO_RECONNECT


@pytest.mark.parametrize("steps", [[-3600], [-5], [3600], [3600, -3600], [-3600, 3600]])
def test_a_step_of_the_wall_clock_leaves_a_turn_the_time_that_it_had(clock, match_id, steps):
    for step in steps:
        clock.skip(step)
        run(clock, 2)
    left = time_left(match_id)
    assert 10 - len(steps) <= left <= 10 + TO_RECONNECT * len(steps)
    run(clock, int(left))
    assert Move.objects.get().missed
    run(clock, 1)
    assert time_left(match_id) == 14


def test_a_turn_begun_just_after_a_step_back_is_whole(clock, match_id):
    clock.skip(-3600)
    play_step(match_id)
    run(clock, 2)
    assert 15 <= time_left(match_id) <= 15 + TO_RECONNECT


def test_a_step_back_holds_up_no_notice_and_moves_no_date_that_was_told(clock):
    table = table_of(started_match("stop-the-bus", new_members(2), pace="correspondence"))
    run(clock, 1)
    clock.skip(-3600)
    run(clock, 2)
    assert Notice.objects.filter(kind="your_turn")[0].next_try_at.timestamp() <= time.time() + 120
    assert table_of(table.id).timing.clocks[0].due >= table.timing.clocks[0].due


def test_a_clock_gets_back_only_what_it_lost(clock, match_id):
    run(clock, 20, ["web_at"])
    play_step(match_id)
    run(clock, 4, ["web_at"])
    run(clock, 1)
    assert time_left(match_id) == 15 + TO_RECONNECT


def open_table():
    return open_tables.open_table(*new_members(1), Setup("bluffstopp", 4, pace="correspondence")).id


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
        started_match("stop-the-bus", members, pace="correspondence", remind_only=True, rated=True)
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
