import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import ApiToken
from games.access.caller import Caller
from games.engine.setup import Setup
from games.models import Match, Move
from games.tables import open_tables
from games.tables.play import make_move
from tests.support.matches import (
    move_for,
    mover,
    new_member,
    new_members,
    play_step,
    started_match,
    table_of,
)
from tests.support.refusals import refused


@pytest.fixture
def bus(db):
    return table_of(started_match("stop-the-bus", new_members(3)))


def test_the_same_key_and_move_again_does_nothing(bus):
    player, move = mover(bus)
    first = make_move(bus.id, player, move, 0, "k")
    again = make_move(bus.id, player, move, 0, "k")
    assert (again.step, again.revision) == (1, first.revision)
    assert Move.objects.count() == 1


def test_a_key_cannot_be_used_for_another_move(bus):
    player, move = mover(bus)
    make_move(bus.id, player, move, 0, "k")
    with refused("key_reused"):
        make_move(bus.id, player, "leave", 1, "k")


def test_keys_belong_to_one_seat(bus):
    make_move(bus.id, *mover(bus), 0, "k")
    assert make_move(bus.id, *mover(table_of(bus.id)), 1, "k").step == 2


def test_a_refusal_uses_up_no_key(bus):
    player, move = mover(bus)
    with refused("cannot_stand"):
        make_move(bus.id, player, "stand", 0, "k")
    assert make_move(bus.id, player, move, 0, "k").step == 1


def test_a_retry_of_the_last_move_succeeds_after_the_end(db):
    table = table_of(started_match("stop-the-bus", new_members(2)))
    for _ in range(2):
        assert make_move(table.id, Caller(table.members[0]), "leave", 0, "k").status == "finished"


def test_a_move_is_understood_as_people_type_it(bus):
    player, move = mover(bus)
    typed = "  " + move.lower().replace("t", "10").replace("swap", "Swap ")
    make_move(bus.id, player, typed, 0)
    assert Move.objects.get().move == move


@pytest.mark.parametrize(
    ("move", "step", "key", "code"),
    [
        ("dance", 0, "k", "malformed"),
        ("", 0, "k", "malformed"),
        ("swap \x00 \ud800", 0, "k", "malformed"),
        ("swap " * 100, 0, "k", "too_large"),
        ("stop", 1, "k", "future_step"),
        ("stop", 0, "k" * 101, "bad_message"),
        ("stop", 0, "\x00", "bad_message"),
    ],
)
def test_a_bad_move_changes_nothing(bus, move, step, key, code):
    with refused(code):
        make_move(bus.id, mover(bus)[0], move, step, key)
    assert table_of(bus.id) == bus


def test_a_move_aimed_at_an_earlier_turn_is_stale(bus):
    player, _ = mover(bus)
    for _ in range(3):
        make_move(bus.id, *mover(table := table_of(bus.id)), table.step)
    with refused("stale"):
        make_move(bus.id, player, mover(table_of(bus.id))[1], 0)


def test_somebody_else_leaving_makes_no_move_stale(bus):
    player, move = mover(bus)
    move_for(bus.id, (bus.wait.seats[0] + 1) % 3, "leave")
    assert make_move(bus.id, player, move, 0).step == 2


def test_resigning_is_never_stale(bus):
    make_move(bus.id, *mover(bus), 0)
    assert make_move(bus.id, Caller(bus.members[0]), "leave", 0).step == 2


def test_only_a_seat_in_a_running_match_moves(bus):
    with refused("not_seated"):
        make_move(bus.id, Caller(new_member().pk), "stop", 0)
    host = new_member()
    waiting = open_tables.open_table(host, Setup("stop-the-bus", 2))
    with refused("not_started"):
        make_move(waiting.id, Caller(host.pk), "stop", 0)
    with refused("not_found"):
        make_move("no\x00such", Caller(host.pk), "stop", 0)


def test_no_player_makes_the_tables_move(db):
    table = table_of(started_match("bluffstopp", new_members(3)))
    table = move_for(table.id, table.wait.seats[0])
    with refused("table_only"):
        move_for(table.id, table.wait.seats[0], "proceed")


def test_a_plain_move_needs_nothing_beyond_its_read_and_its_write(transactional_db):
    bus = table_of(started_match("stop-the-bus", new_members(3)))
    with CaptureQueriesContext(connection) as others:
        assert make_move(bus.id, *mover(bus), 0, "k").step == 1
    assert others.captured_queries == []


@pytest.mark.parametrize(
    ("game", "resigns", "rated"),
    [("stress", False, False), ("stress", True, True), ("stop-the-bus", False, True)],
)
def test_only_a_race_stops_being_rated_when_a_token_plays(db, game, resigns, rated):
    table = table_of(started_match(game, new_members(2), rated=True))
    seat = table.wait.seats[0]
    token = ApiToken.objects.create(member_id=table.members[seat], label="bot", hashed="x")
    move = "leave" if resigns else table.rules.legal(table.state, seat)[0]
    make_move(table.id, Caller(token.member_id, token.pk), move, 0)
    if not resigns:
        move_for(table.id, seat, "leave")
    assert Match.objects.get().rated is rated
    assert (table_of(table.id).seats[seat].rating_change is not None) is rated


class TestATokenAtARatedRace:
    def play_by_token(self, table, seat, move=None, **more):
        token, _ = ApiToken.objects.get_or_create(
            member_id=table.members[seat], label="bot", hashed=str(seat)
        )
        move = move or table.rules.legal(table.state, seat)[0]
        return make_move(table.id, Caller(token.member_id, token.pk), move, table.step, **more)

    def until_it_can_play(self, table, seat):
        while table.wait.kind != "race" or seat not in table.wait.seats:
            table = play_step(table.id)
        return table

    @pytest.fixture
    def ready(self, db):
        match_id = started_match("stress", new_members(2), rated=True, seed="token")
        return self.until_it_can_play(table_of(match_id), 0)

    def test_it_cannot_take_over_from_its_member_but_may_resign(self, ready):
        table = self.until_it_can_play(move_for(ready.id, 0), 0)
        for more in ({}, {"key": "k"}):
            with refused("rated_race"):
                self.play_by_token(table, 0, **more)
        assert table_of(table.id).revision == table.revision
        assert self.play_by_token(table, 0, "leave").seats[0].rating_change < 0

    def test_it_may_play_from_the_first_card_on_and_the_match_is_then_friendly(self, ready):
        table = self.play_by_token(ready, 0)
        assert not table.rated
        table = self.until_it_can_play(table, 0)
        assert self.play_by_token(table, 0).step == table.step + 1
