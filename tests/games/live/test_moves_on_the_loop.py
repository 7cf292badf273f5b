"""A move from the table that a room has in memory, which is saved with no read and no thread."""

import asyncio

import pytest
from django.db import connection, transaction

from accounts.models import ApiToken, Notice
from games.access.caller import Caller
from games.engine.records import moments
from games.live import moves
from games.live.messages import MoveMessage
from games.live.room import Room
from games.models import Match, Move, Talon
from games.socket_database import LoopConnections, off_loop
from games.tables.play import make_move
from tests.support.matches import mover, new_members, started_match, stress_where, table_of
from tests.support.refusals import refused


@pytest.fixture
def play(transactional_db, monkeypatch):
    """As a socket does it. `play.threads` counts the moves that had to go to a thread."""

    async def on_a_thread(work, *arguments):
        def then_close():
            try:
                return work(*arguments)
            finally:
                connection.close()

        play.threads += work is make_move
        return await off_loop(then_close)

    def play(known, caller, move, step, key):
        room = Room(known.id)
        room.table = known
        return runner.run(moves.play(room, caller, MoveMessage(move=move, step=step, key=key)))

    play.threads, connections = 0, LoopConnections()
    monkeypatch.setattr(moves, "on_loop", connections)
    monkeypatch.setattr(moves, "off_loop", on_a_thread)
    monkeypatch.delenv("DJANGO_ALLOW_ASYNC_UNSAFE", raising=False)
    with asyncio.Runner() as runner:
        yield play
        runner.run(connections.close())


@pytest.fixture
def bus(transactional_db):
    return table_of(started_match("stop-the-bus", new_members(3)))


def test_the_move_needs_no_read_and_leaves_that_table_as_it_was(play, bus, monkeypatch):
    before = table_of(bus.id)
    monkeypatch.delattr("games.engine.saving.read_table")
    after = play(bus, *mover(bus), 0, "k")
    assert bus == before
    assert table_of(bus.id).state == after.state != before.state


def test_only_the_last_move_of_a_match_needs_a_thread(play, bus):
    table = bus
    while table.status == "playing":
        player, move = mover(table)
        stop = " stop" * (table.state.stopper is None)
        table = play(table, player, move + stop, table.step, f"k{table.step}")
    *_, last = moments(Match.objects.get())
    assert last.state == table.state
    assert Talon.objects.count() == table.shuffles > 3
    assert play.threads == 1


def test_a_move_that_queues_notices_is_made_whole_on_a_thread(play):
    table = table_of(started_match("stop-the-bus", new_members(3), pace="correspondence"))
    after = play(table, *mover(table), 0, "k")
    told = Notice.objects.filter(kind="your_turn", state="waiting")
    assert {notice.member_id for notice in told} == set(after.awaited)
    assert (Move.objects.count(), play.threads) == (1, 1)


def test_a_table_that_is_out_of_date_neither_lands_a_move_nor_refuses_one(play, bus):
    make_move(bus.id, *mover(bus), 0, "a")
    with refused("stale"):
        play(bus, *mover(bus), 0, "b")
    assert play(bus, *mover(table_of(bus.id)), 1, "c").step == 2


def test_a_table_from_commits_that_the_database_lost_is_not_built_on(play, bus):
    player, move = mover(bus)
    with transaction.atomic():
        lost = make_move(bus.id, player, "stop", 0, "a")
        transaction.set_rollback(True)
    kept = make_move(bus.id, player, move, 0, "b")
    assert lost.revision == kept.revision
    after = play(lost, mover(kept)[0], "leave", 1, "c")
    assert (after.state.stopper, after.state.middle) == (None, kept.state.middle)


def test_the_key_is_still_checked(play, bus):
    player, move = mover(bus)
    after = make_move(bus.id, player, move, 0, "k")
    with refused("key_reused"):
        play(after, player, "leave", 1, "k")


@pytest.mark.parametrize("right", [{"session_key": "gone"}, {"token_id": 1}, {"password": "old"}])
def test_the_sign_in_is_still_checked(play, bus, right):
    player, move = mover(bus)
    with refused("signed_out"):
        play(bus, player._replace(**right), move, 0, "k")


def test_a_token_still_cannot_take_over_a_rated_race(play):
    def seat_0_has_played_and_can(table):
        played = Move.objects.filter(match=table.id, seat=0).exclude(move="ready")
        return 0 in table.wait.seats and played.exists()

    table = stress_where(new_members(2), seat_0_has_played_and_can, rated=True)
    token = ApiToken.objects.create(member_id=table.members[0], label="bot", hashed="x")
    move = table.rules.legal(table.state, 0)[0]
    with refused("rated_race"):
        play(table, Caller(token.member_id, token.pk), move, table.step, "k")
    assert table_of(table.id).revision == table.revision


def test_a_move_whose_answer_was_lost_is_not_made_again(play, bus, monkeypatch):
    write = LoopConnections.attempt

    async def hear_nothing(*arguments):
        assert await write(*arguments)

    monkeypatch.setattr(LoopConnections, "attempt", hear_nothing)
    assert play(bus, *mover(bus), 0, "k").step == Move.objects.count() == 1


def test_a_connection_that_has_died_costs_no_move_and_is_replaced(play, bus):
    table = play(bus, *mover(bus), 0, "a")
    connection.cursor().execute(
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
        " WHERE datname = current_database() AND pid <> pg_backend_pid()"
    )
    for key in "bc":
        table = play(table, *mover(table), table.step, key)
    assert (table.step, play.threads) == (3, 1)
