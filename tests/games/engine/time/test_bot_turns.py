from itertools import count

import pytest

from games.engine.records import record_of
from games.engine.time import bot_turns, deadlines
from games.engine.time.outages import beat
from games.models import Match, Move, Pulse
from games.rules.record import check_record
from tests.support.matches import (
    move_for,
    new_member,
    new_members,
    play_step,
    started_match,
    table_of,
)


def awaiting_a_bot(host, game="stop-the-bus"):
    table = table_of(started_match(game, [host], bots=3))
    while not table.timing.bots:
        table = move_for(table.id, 0)
    return table


def later(clock, seconds):
    clock.skip(seconds)
    Pulse.objects.all().delete()
    beat("web_at")


@pytest.fixture
def slow_bots(monkeypatch):
    """Each move takes a quarter of a host's share."""
    readings = count(step=bot_turns.SHARE_SECONDS / 4)
    monkeypatch.setattr("time.thread_time", lambda: next(readings))
    monkeypatch.setattr(bot_turns, "ROUND_SECONDS", 600)


def moved(tables):
    return sum(table_of(table.id).step > table.step for table in tables)


def test_one_hosts_bots_get_a_share_and_keep_no_others_waiting(clock, slow_bots):
    greedy = new_member()
    many = [awaiting_a_bot(greedy) for _ in range(10)]
    clock.skip(10)
    other = awaiting_a_bot(new_member())
    later(clock, 10)
    bot_turns.play_bots()
    bot_turns.play_bots()
    assert (moved(many), moved([other])) == (4, 1)
    later(clock, bot_turns.WINDOW_SECONDS)
    bot_turns.play_bots()
    assert moved(many) == 8


def test_matches_with_no_host_do_not_share_one_hosts_time(clock, slow_bots):
    arranged = [awaiting_a_bot(new_member()) for _ in range(6)]
    Match.objects.update(host=None)
    later(clock, 10)
    bot_turns.play_bots()
    bot_turns.play_bots()
    assert moved(arranged) == 6


def test_the_sweep_runs_clocks_out_and_leaves_bots_alone(clock):
    with_bots = awaiting_a_bot(new_member())
    members_only = table_of(started_match("stop-the-bus", new_members(2)))
    later(clock, 60)
    deadlines.sweep()
    assert deadlines.advance(with_bots.id) == "bot"
    assert (moved([with_bots]), moved([members_only])) == (0, 1)


def test_a_hold_does_not_wait_for_bots_that_are_behind(clock):
    table = table_of(started_match("bluffstopp", new_members(2), bots=2, seed="1"))
    while table.wait.kind != "hold":
        seat = table.wait.seats[0]
        table = move_for(table.id, seat) if seat < 2 else deadlines.hurry(table.id)
    assert table.timing.bots
    later(clock, 4)
    deadlines.sweep()
    assert Move.objects.last().move == "proceed"


@pytest.mark.parametrize(("game", "bots"), [("stop-the-bus", 15), ("bluffstopp", 4)])
def test_a_match_ends_with_its_last_member_and_the_bots_are_placed_as_they_stand(db, game, bots):
    options = {"deals": 5} if game == "bluffstopp" else {}
    table = table_of(started_match(game, new_members(1), bots=bots, seed="1", options=options))
    while len({table.rules.standing(table.state, seat) for seat in range(1, bots + 1)}) < 2:
        table = play_step(table.id)
    standing = {seat: table.rules.standing(table.state, seat) for seat in range(1, bots + 1)}
    ended = move_for(table.id, 0, "leave")
    assert (ended.status, ended.due_at, ended.step) == ("finished", None, table.step + 2)
    places = ended.state.places
    assert places[0] == bots + 1
    by_place = [standing[seat] for seat in sorted(standing, key=places.__getitem__)]
    assert by_place == sorted(by_place, reverse=True)
    check_record(record_of(Match.objects.get()))


def test_bots_play_on_while_any_member_does(db):
    match_id = started_match("stop-the-bus", new_members(2), bots=2)
    assert move_for(match_id, 0, "leave").status == "playing"
    assert move_for(match_id, 1, "leave").state.places[:2] == (4, 3)
