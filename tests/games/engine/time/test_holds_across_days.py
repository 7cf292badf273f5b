import time

import pytest

from accounts import away
from accounts.models import Member
from games.access.caller import Caller
from games.models import Move
from games.tables.orders import set_standing_orders
from games.tables.play import queue_move
from tests.support.matches import move_for, new_members, play_step, started_match, table_of

HOUR = 3600
NEVER_QUIET = {"quiet_from": "00:00", "quiet_until": "00:00"}


class Round:
    """Four members, named by how far they sit from the leader."""

    def __init__(self, **setup):
        members = new_members(4, **NEVER_QUIET)
        self.id = started_match("bluffstopp", members, pace="correspondence", **setup)
        leader = table_of(self.id).wait.seats[0]
        self.seats = [(leader + offset) % 4 for offset in range(4)]
        self.members = [Member.objects.get(pk=members[seat].pk) for seat in self.seats]

    def card_move(self, who, claim):
        return f"lay {table_of(self.id).state.hands[self.seats[who]][0]} as {claim}"

    def lead(self, claim="5H"):
        return move_for(self.id, self.seats[0], self.card_move(0, claim))

    def awaited(self):
        """Hours left for each who is awaited."""
        clocks = table_of(self.id).timing.clocks
        return {self.seats.index(c.seat): (c.due - time.time()) / HOUR for c in clocks}


@pytest.fixture
def round_(clock):
    return Round()


def test_by_default_only_the_next_seat_is_asked_for_half_a_turn(round_):
    round_.lead()
    assert round_.awaited() == {1: 12}


def test_those_not_asked_can_still_challenge(round_):
    round_.lead()
    assert move_for(round_.id, round_.seats[3], "challenge").state.pile == ()


def test_an_ace_asks_everybody(round_):
    round_.lead("AH")
    assert round_.awaited() == {1: 12, 2: 12, 3: 12}


def test_a_standing_order_asks_about_every_card(round_):
    set_standing_orders(round_.id, Caller(round_.members[3].pk), {"ask": "always"})
    round_.lead()
    assert round_.awaited() == {1: 12, 3: 12}


def test_each_awaited_seat_has_its_own_time_and_silence_is_no_missed_turn(clock, round_):
    Member.objects.filter(pk=round_.members[2].pk).update(quiet_from="23:00", quiet_until="08:00")
    round_.lead("AH")
    assert round_.awaited() == {1: 12, 2: 21, 3: 12}
    clock.wait(12 * HOUR)
    assert list(round_.awaited()) == [2]
    assert [(move.move, move.missed) for move in Move.objects.all()][1:] == [("allow", False)] * 2


def test_the_next_player_answers_and_moves_in_one_visit(round_):
    round_.lead()
    table = queue_move(round_.id, Caller(round_.members[1].pk), round_.card_move(1, "9H"))
    assert [claim for _, _, claim in table.state.pile] == ["5H", "9H"]
    assert round_.awaited() == {2: 12}


def test_an_away_seat_allows_at_once(round_):
    away.go_away(round_.members[2], 5)
    round_.lead("AH")
    assert set(round_.awaited()) == {1, 3}
    away.go_away(round_.members[3], 5)
    assert set(round_.awaited()) == {1}


def test_unless_it_is_the_only_one_asked(round_):
    away.go_away(round_.members[1], 5)
    round_.lead()
    assert round_.awaited() == {1: 5 * 24 + 12}


def test_the_last_to_answer_holds_nobody_up_by_going_away(round_):
    round_.lead("AH")
    move_for(round_.id, round_.seats[1], "allow")
    move_for(round_.id, round_.seats[2], "allow")
    away.go_away(round_.members[3], 30)
    assert round_.awaited() == {0: 24}


def test_a_card_does_not_slip_past_when_all_who_were_asked_go_away(round_):
    round_.lead("AH")
    for member in round_.members[1:]:
        away.go_away(member, 5)
    assert round_.awaited() == {3: 5 * 24 + 12}


def test_nor_when_the_only_one_asked_goes_away(round_):
    round_.lead()
    away.go_away(round_.members[1], 5)
    assert round_.awaited() == {1: 5 * 24 + 12}


def test_holds_expire_at_a_table_that_only_reminds(clock):
    round_ = Round(remind_only=True)
    round_.lead()
    clock.wait(12 * HOUR)
    assert table_of(round_.id).wait.kind == "turn"


def test_no_card_slips_past_the_members_among_quick_bots(clock):
    members = new_members(2, **NEVER_QUIET)
    match_id = started_match("bluffstopp", members, bots=3, pace="correspondence", seed="1")
    table, last_cards, since = table_of(match_id), 0, 0
    while table.status == "playing":
        if table.wait.kind == "hold" and table.wait.since > since:
            assert table.awaited
            seconds = {clock.seconds for clock in table.timing.clocks}
            assert seconds == {24 * HOUR if table.wait.last_card else 12 * HOUR}
            last_cards += table.wait.last_card
        since, table = table.wait.since, play_step(match_id)
    assert last_cards
