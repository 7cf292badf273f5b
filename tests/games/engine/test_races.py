"""Moves made at the same moment, each on its own connection to PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier, local

import pytest
from django.db import connection

from games.access.caller import Caller
from games.engine import saving
from games.engine.records import moments
from games.engine.setup import Setup
from games.engine.time import deadlines
from games.engine.time.outages import beat
from games.models import Match, Move, Seat
from games.refusals import Refusal
from games.tables import open_tables, play_on
from games.tables.play import make_move
from tests.support.matches import (
    move_for,
    new_members,
    play_step,
    started_match,
    stress_where,
    table_of,
)


@pytest.fixture
def at_once(transactional_db, monkeypatch):
    """Runs the calls so that all have read the table before any writes. Gives their codes."""

    def run(*calls, meet=True):
        everybody, mine, save = Barrier(len(calls), timeout=60), local(), saving._commit

        def save_together(change):
            if meet and not hasattr(mine, "met"):
                mine.met = everybody.wait()
            return save(change)

        def outcome(call):
            try:
                call()
            except Refusal as refusal:
                return refusal.code
            finally:
                connection.close()
            return "ok"

        with monkeypatch.context() as patch, ThreadPoolExecutor(len(calls)) as threads:
            patch.setattr(saving, "_commit", save_together)
            return sorted(threads.map(outcome, calls))

    return run


def sending(table, seat, move, key=""):
    return partial(make_move, table.id, Caller(table.members[seat]), move, table.step, key)


def replayed(match_id):
    *_, last = moments(Match.objects.get(pk=match_id))
    return last.state


def test_a_double_click_plays_once(at_once):
    table = table_of(started_match("stop-the-bus", new_members(2)))
    assert at_once(*[sending(table, table.wait.seats[0], "stop", "k")] * 4) == ["ok"] * 4
    assert Move.objects.count() == 1


def test_two_tabs_play_once(at_once):
    table = table_of(started_match("stop-the-bus", new_members(2)))
    (seat,) = table.wait.seats
    first, second = table.rules.legal(table.state, seat)[:2]
    outcomes = at_once(sending(table, seat, first, "a"), sending(table, seat, second, "b"))
    assert outcomes == ["ok", "stale"]
    assert table_of(table.id).state == replayed(table.id)


def test_every_allow_counts(at_once):
    table = play_step(started_match("bluffstopp", new_members(5)))
    assert at_once(*(sending(table, seat, "allow") for seat in table.wait.seats)) == ["ok"] * 4
    assert table_of(table.id).wait.kind == "turn"


def test_of_two_challenges_one_counts_and_the_other_costs_nothing(at_once):
    table = play_step(started_match("bluffstopp", new_members(3)))
    outcomes = at_once(*(sending(table, seat, "challenge") for seat in table.wait.seats))
    assert outcomes == ["already_challenged", "ok"]
    assert sum(map(len, table_of(table.id).state.hands)) == 18 - 1 + 3


def plays(table):
    return [(a, b) for a in table.state.plays(0) for b in table.state.plays(1)]


@pytest.mark.parametrize(
    ("same_pile", "outcomes"), [(True, ["covered", "ok"]), (False, ["ok", "ok"])]
)
def test_plays_collide_on_one_pile_and_both_land_on_two(at_once, same_pile, outcomes):
    def pairs(table):
        return [(a, b) for a, b in plays(table) if (a[-2:] == b[-2:]) == same_pile]

    table = stress_where(new_members(2), pairs)
    first, second = pairs(table)[0]
    assert at_once(sending(table, 0, first), sending(table, 1, second)) == outcomes
    after = table_of(table.id)
    assert after.state == replayed(table.id)
    assert [seat.state.locked_until for seat in after.seats] == [0, 0]


def test_two_workers_and_a_late_player_make_one_move(at_once):
    table = table_of(started_match("stop-the-bus", new_members(3)))
    table.timing.clocks[0].due -= 100
    Match.objects.update(timing=table.timing.dump())
    beat("web_at")
    worker = partial(deadlines.advance, table.id)
    at_once(worker, worker, partial(move_for, table.id, table.wait.seats[0]))
    assert list(Move.objects.values_list("step", "seat")) == [(1, table.wait.seats[0])]


def test_one_member_gets_the_last_seat(at_once):
    host, *others = new_members(4)
    table = open_tables.open_table(host, Setup("stop-the-bus", 2))
    outcomes = at_once(*(partial(open_tables.join, table.id, member) for member in others))
    assert outcomes == ["not_open", "not_open", "ok"]
    assert Seat.objects.count() == 2


def test_two_players_asking_for_a_rematch_get_the_same_one(at_once):
    members = new_members(2)
    match_id = move_for(started_match("stop-the-bus", members), 0, "leave").id
    asking = [partial(play_on.rematch, match_id, member) for member in members]
    assert at_once(*asking, meet=False) == ["ok", "ok"]
    assert Match.objects.get(rematch_of_id=match_id).status == "playing"


def test_the_hosts_game_is_played_when_two_choose_at_once(at_once):
    host, child = members = new_members(2)
    match_id = started_match("stress", members)
    move_for(match_id, 0, "leave")
    wishes = ((child, "stop-the-bus"), (host, "bluffstopp"))
    asking = [partial(play_on.play_on, match_id, who, game=game) for who, game in wishes]
    assert at_once(*asking, meet=False) == ["ok", "ok"]
    following = table_of(Match.objects.get(rematch_of_id=match_id).pk)
    assert (following.game, following.host_id, len(following.members)) == ("bluffstopp", host.pk, 2)
