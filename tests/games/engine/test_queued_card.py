import pytest

from games.access.caller import Caller
from games.engine.payloads import first_message
from games.engine.time import deadlines
from games.models import Move
from games.tables.play import queue_move, withdraw_queued_move
from tests.support.matches import move_for, new_members, started_match, table_of
from tests.support.refusals import refused


class Hold:
    """A lead claimed as the five of hearts, with its hold on."""

    def __init__(self):
        table = table_of(started_match("bluffstopp", new_members(3)))
        (self.layer,) = table.wait.seats
        self.table = move_for(table.id, self.layer, f"lay {table.state.hands[self.layer][0]} as 5H")
        self.id, (self.next, self.third) = table.id, self.table.wait.seats
        self.player = Caller(table.members[self.next])
        self.card = table.state.hands[self.next][0]
        self.move = f"lay {self.card} as 9H"

    def told(self, seat):
        return first_message(self.id, Caller(self.table.members[seat]))

    def dropped(self, seat):
        log = self.told(seat)["log"]
        return [e for entry in log for e in entry["events"] if e["code"] == "queue_dropped"]


@pytest.fixture
def hold(db):
    return Hold()


def test_it_counts_as_allow_and_is_laid_when_the_hold_ends(hold):
    assert queue_move(hold.id, hold.player, hold.move).wait.seats == (hold.third,)
    assert hold.told(hold.next)["mine"]["queued"] == hold.move
    table = move_for(hold.id, hold.third, "allow")
    assert table.state.pile[-1] == (hold.next, hold.card, "9H")
    assert table.seats[hold.next].state.queued is None


def test_it_is_laid_when_the_holds_time_is_up(hold):
    queue_move(hold.id, hold.player, hold.move)
    deadlines.hurry(hold.id)
    assert [move.move for move in Move.objects.all()][1:] == ["allow", "proceed", hold.move]


def test_the_others_learn_nothing_of_it(hold):
    queue_move(hold.id, hold.player, hold.move)
    for seat in (hold.layer, hold.third):
        assert hold.move not in str(hold.told(seat))
        assert hold.told(seat)["mine"]["queued"] is None


def test_it_can_be_changed_and_withdrawn(hold):
    queue_move(hold.id, hold.player, hold.move)
    other = f"lay {hold.card} as KH"
    assert queue_move(hold.id, hold.player, other).seats[hold.next].state.queued == other
    withdraw_queued_move(hold.id, hold.player)
    assert move_for(hold.id, hold.third, "allow").wait[:2] == ("turn", (hold.next,))


def test_a_challenge_drops_it_and_only_its_owner_is_told(hold):
    queue_move(hold.id, hold.player, hold.move)
    assert move_for(hold.id, hold.third, "challenge").state.pile == ()
    assert [e["reason"] for e in hold.dropped(hold.next)] == ["challenged"]
    assert hold.dropped(hold.layer) == hold.dropped(hold.third) == []


def test_passing_takes_it_back_without_a_word(hold):
    queue_move(hold.id, hold.player, hold.move)
    assert move_for(hold.id, hold.next, "pass").seats[hold.next].state.queued is None
    assert hold.dropped(hold.next) == []


def test_it_is_checked_when_it_is_queued(hold):
    with refused("claim_too_low"):
        queue_move(hold.id, hold.player, f"lay {hold.card} as 4H")
    with refused("not_in_hand"):
        queue_move(hold.id, hold.player, f"lay {hold.table.state.talon[0]} as 9H")
    for move in ("pass", "challenge", "leave"):
        with refused("cannot_queue"):
            queue_move(hold.id, hold.player, move)
    with refused("cannot_queue"):
        queue_move(hold.id, Caller(hold.table.members[hold.third]), hold.move)
    assert table_of(hold.id).step == 1


def test_one_that_arrives_just_after_the_hold_is_laid_at_once(hold):
    deadlines.hurry(hold.id)
    assert queue_move(hold.id, hold.player, hold.move, step=1).state.pile[-1][1] == hold.card


def test_one_aimed_at_an_earlier_card_is_stale(hold):
    with refused("stale"):
        queue_move(hold.id, hold.player, hold.move, step=0)
