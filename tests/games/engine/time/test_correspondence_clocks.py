import time
from datetime import UTC, datetime
from datetime import time as wall
from zoneinfo import ZoneInfo

import pytest

from accounts import away
from accounts.models import Member, Notice
from accounts.notices.kinds import words_for
from games.access.caller import Caller
from games.engine.setup import Setup
from games.engine.time import deadlines
from games.engine.time.outages import beat
from games.engine.time.timing import as_datetime
from games.lobby.turns import running_matches, waiting_ids
from games.models import Move
from games.tables import agreements
from games.tables import open_tables as tables
from tests.support.matches import happenings, move_for, new_members, started_match, table_of
from tests.support.refusals import refused

HOUR, DAY = 3600, 86400
STOCKHOLM = ZoneInfo("Europe/Stockholm")


def slow_bus(members=None, **setup):
    members = members or new_members(2, time_zone="Europe/Stockholm")
    return table_of(started_match("stop-the-bus", members, pace="correspondence", **setup))


def mover(table):
    return Member.objects.get(pk=table.members[table.wait.seats[0]])


def local(seconds):
    return f"{as_datetime(seconds).astimezone(STOCKHOLM):%d %b %H:%M %Z}"


def hours_left(match_id):
    return (table_of(match_id).timing.clocks[0].due - time.time()) / HOUR


def reminders():
    waiting = Notice.objects.filter(kind="reminder", channel="mail", state="waiting")
    return [local(notice.send_at.timestamp()) for notice in waiting]


@pytest.mark.parametrize(
    ("start", "turn", "due", "reminder"),
    [
        ((3, 5, 18), DAY, "06 Mar 18:00 CET", "06 Mar 12:00 CET"),
        ((3, 5, 13), DAY, "06 Mar 13:00 CET", "05 Mar 22:00 CET"),
        ((3, 5, 2), DAY, "06 Mar 09:00 CET", "05 Mar 22:00 CET"),
        ((3, 5, 8, 10), DAY, "06 Mar 09:00 CET", "05 Mar 22:00 CET"),
        ((3, 5, 23, 30), HOUR, "06 Mar 09:00 CET", "06 Mar 08:45 CET"),
        ((3, 5, 23, 30), 8 * HOUR, "06 Mar 09:00 CET", "06 Mar 08:00 CET"),
        ((3, 27, 2), DAY, "28 Mar 09:00 CEST", "27 Mar 22:00 CET"),
        ((10, 30, 2), DAY, "31 Oct 09:00 CET", "30 Oct 22:00 CEST"),
        ((3, 5, 23, 30), 600, "05 Mar 23:40 CET", "05 Mar 23:37 CET"),
    ],
)
def test_deadlines_and_reminders_keep_out_of_quiet_hours(
    clock, settings, start, turn, due, reminder
):
    settings.SHORTEST_TURN = 60
    clock.go_to(datetime(2027, *start, tzinfo=STOCKHOLM).astimezone(UTC))
    assert local(slow_bus(turn_seconds=turn).timing.clocks[0].due) == due
    assert reminders() == [reminder]


def test_a_live_match_ignores_quiet_hours(clock):
    clock.go_to(datetime(2027, 3, 5, 2, tzinfo=UTC))
    assert hours_left(started_match("stop-the-bus", new_members(2))) * HOUR == 45


def test_new_quiet_hours_do_not_move_a_running_deadline(clock):
    table = slow_bus()
    Member.objects.update(quiet_from=wall(10), quiet_until=wall(20), time_zone="Asia/Tokyo")
    clock.wait(DAY)
    assert table_of(table.id).step == 1


def test_the_second_miss_forfeits(clock):
    table = slow_bus(rated=True)
    for _ in range(3):
        clock.wait(DAY)
    assert table_of(table.id).state.places[table.wait.seats[0]] == 2


def test_away_time_keeps_the_time_that_was_left(clock):
    table = slow_bus()
    clock.wait(20 * HOUR)
    away.go_away(mover(table), 10)
    assert hours_left(table.id) == 10 * 24 + 4
    assert reminders() == ["16 Mar 09:00 CET"]
    clock.wait(3 * DAY + 2 * HOUR)
    away.come_back(mover(table))
    assert hours_left(table.id) == 4
    assert reminders() == ["09 Mar 11:00 CET"]
    assert [len(happenings(table.id, code)) for code in ("away", "back")] == [1, 1]


def test_a_reminder_that_moves_away_and_back_is_still_sent(clock):
    table = slow_bus()
    away.go_away(mover(table), 3)
    clock.wait(60)
    away.come_back(mover(table))
    assert reminders() == ["05 Mar 22:00 CET"]


def test_a_turn_that_comes_during_away_time_starts_on_return(clock):
    table = slow_bus()
    (seat,) = table.wait.seats
    away.go_away(Member.objects.get(pk=table.members[1 - seat]), 5)
    move_for(table.id, seat)
    clock.wait(6 * DAY - 1)
    assert table_of(table.id).step == 1
    clock.wait(1)
    assert Move.objects.last().missed


def test_away_time_leaves_a_live_clock_running(clock):
    table = table_of(started_match("stop-the-bus", new_members(2)))
    away.go_away(mover(table), 5)
    assert hours_left(table.id) * HOUR == 45


def test_given_time_moves_the_reminder(clock):
    table = slow_bus()
    (seat,) = table.wait.seats
    agreements.give_time(table.id, Caller(table.members[1 - seat]), seat)
    assert hours_left(table.id) == 48
    assert reminders() == ["06 Mar 22:00 CET"]


def test_time_given_after_an_extension_brings_a_new_reminder(clock):
    table = slow_bus()
    (seat,) = table.wait.seats
    Notice.objects.filter(kind="reminder").update(state="failed")
    clock.wait(DAY)
    assert (hours_left(table.id), reminders()) == (6, [])
    agreements.give_time(table.id, Caller(table.members[1 - seat]), seat)
    assert reminders() == ["07 Mar 13:00 CET"]


def test_an_outage_of_weeks_is_given_back(clock):
    table = slow_bus()
    clock.wait(HOUR)
    clock.skip(14 * DAY)
    beat("web_at")
    beat("sweep_at")
    deadlines.sweep()
    assert hours_left(table.id) == 23
    assert reminders() == ["19 Mar 22:00 CET"]


def test_a_table_that_only_reminds_never_times_out_but_can_remove_a_seat(clock):
    table = slow_bus(new_members(3), remind_only=True, rated=True)
    (seat,) = table.wait.seats
    other = Caller(table.members[(seat + 1) % 3])
    clock.wait(14 * DAY - 1)
    with refused("not_silent"):
        agreements.remove_silent_seat(table.id, other, seat)
    clock.wait(1)
    assert not Move.objects.exists()
    assert seat not in agreements.remove_silent_seat(table.id, other, seat).state.in_play


def test_a_player_who_is_out_can_remove_a_silent_seat_and_its_member_is_told(clock):
    table = slow_bus(new_members(4), remind_only=True, rated=True)
    (seat,) = table.wait.seats
    move_for(table.id, (seat + 1) % 4, "leave")
    clock.wait(14 * DAY)
    agreements.remove_silent_seat(table.id, Caller(table.members[(seat + 1) % 4]), seat)
    words = words_for(mover(table).notices.get(kind="turn_missed", channel="mail"))
    assert words.title == "You forfeited your seat in Stop the Bus"
    assert words.sentences[0] == "Another player removed it after 14 silent days."


@pytest.mark.parametrize(("pace", "seconds"), [("live", 2 * HOUR), ("correspondence", 7 * DAY)])
def test_a_table_that_never_fills_is_closed_and_its_host_told(clock, pace, seconds):
    (host,) = new_members(1)
    table = tables.open_table(host, Setup("bluffstopp", 4, pace=pace))
    clock.wait(seconds - 1)
    assert table_of(table.id).status == "open"
    clock.wait(1)
    assert table_of(table.id).status == "cancelled"
    assert {notice.kind for notice in host.notices.all()} == {"table_closed"}


def test_waiting_matches_are_listed_by_soonest_deadline(clock, django_assert_num_queries):
    me, other = new_members(2)
    tables = [slow_bus([me, other], turn_seconds=days * DAY) for days in (3, 1, 2, 1)]
    for table, mine in zip(tables, [True, False, True, True], strict=True):
        if (table.wait.seats == (0,)) != mine:
            move_for(table.id, table.wait.seats[0])
    order = [tables[index].id for index in (3, 2, 0, 1)]
    assert waiting_ids(me.pk) == order[:3]
    with django_assert_num_queries(1):
        assert [row.match.id for row in running_matches(me)] == order


@pytest.mark.parametrize("seats", [2, 3])
def test_no_forfeit_is_threatened_once_a_missed_turn_has_put_its_player_out(clock, seats):
    for seed in range(40):
        setup = {"pace": "correspondence", "rated": True, "options": {"tokens": 1}}
        table = table_of(started_match("stop-the-bus", new_members(seats), seed=str(seed), **setup))
        table = move_for(table.id, table.wait.seats[0], "stop")
        while len(table.state.last_turns) > 1:
            table = move_for(table.id, table.wait.seats[0])
        (seat,) = table.wait.seats
        late = mover(table)
        clock.wait(table.timing.clock_of(seat).due - table.timing.clock_of(seat).started + 1)
        if seat not in table_of(table.id).state.in_play:
            assert not late.notices.filter(kind="turn_missed", state="waiting")
            return
    pytest.fail("The late seat never loses.")
