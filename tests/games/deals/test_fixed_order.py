"""The same choices meet the same answers, at any speed."""

from random import Random

import pytest

from games.access.caller import Caller
from games.bots import BOTS
from games.bots.contract import Sight
from games.deals import attempts, duels
from games.deals.standings import partings, ranked
from games.engine.payloads import match_payload
from games.engine.records import record_of
from games.engine.time import deadlines
from games.models import Attempt, Match, Move, SharedDeal
from games.refusals import Refusal
from games.rules.record import check_record
from games.tables.play import queue_move
from tests.support.matches import (
    move_for,
    new_member,
    new_members,
    play_step,
    started_match,
    sweep_as_a_healthy_club,
    table_of,
)
from tests.support.shared_deals import fixed_deal

pytestmark = pytest.mark.django_db


def intention(table, seed):
    """What the member wants to do about this card or turn, however far the hold has got."""
    rules, state = table.rules, table.state
    if table.wait.kind == "hold":
        hands = [len(hand) for hand in state.hands]
        if state.layer == 0:
            return None
        if not hands[state.layer] or Random(f"{seed} {state.pile} {hands}").random() < 0.15:
            return "challenge"
        if table.wait.next_seat != 0:
            return "allow"
        state, _ = rules.apply(state, None, "proceed", tuple)
    elif table.wait.seats != (0,):
        return None
    sight = Sight.of(rules, state, 0, table.options, [])
    return BOTS[table.game]["badger"](sight, Random(f"{seed} {sight.legal}")).move


def play_at_random_speed(table, seed, speed, clock):
    """Time passes, with the club's own timers running, before and between the member's taps."""
    while wait := table.wait:
        if speed.random() < 0.6 or 0 not in wait.seats:
            clock.skip(speed.choice([1, 3, 9, 60]))
            sweep_as_a_healthy_club()
            table = table_of(table.id)
        if not (wait := table.wait) or table.seats[0].state.queued:
            continue
        move = intention(table, seed)
        if move is None or (move == "allow" and 0 not in wait.seats):
            continue
        if wait.kind != "hold" or move in ("allow", "challenge"):
            table = move_for(table.id, 0, move)
        elif speed.random() < 0.5:
            table = move_for(table.id, 0, "allow") if 0 in wait.seats else table
        elif move == "pass":
            table = move_for(table.id, 0, move)
        else:
            table = queue_move(table.id, Caller(table.members[0]), move)
    return table


def path_of(match_id):
    return list(Move.objects.filter(match=match_id).values_list("seat", "move"))


@pytest.mark.parametrize(
    ("game", "seed"), [*(("bluffstopp", seed) for seed in "abc"), ("stop-the-bus", "a")]
)
def test_the_same_choices_at_random_speeds_give_the_same_match(clock, game, seed):
    deal = fixed_deal(game, seed)
    if game == "stop-the-bus":
        SharedDeal.objects.update(options=deal.options | {"tokens": 1})
    tables = [attempts.begin(deal, member) for member in new_members(3)]
    for number, table in enumerate(tables):
        play_at_random_speed(table, seed, Random(f"{seed} {number}"), clock)
    first, *others = (path_of(table.id) for table in tables)
    assert others == [first, first]
    assert [row.place for row in ranked(deal)] == [1, 1, 1]
    check_record(record_of(Match.objects.get(pk=tables[0].id)))


def hold_where(table, is_next):
    while not (
        table.wait.kind == "hold"
        and 0 in table.wait.seats
        and (table.wait.next_seat == 0) == is_next
    ):
        table = play_step(table.id)
    return table


def test_a_hold_waits_for_the_member_who_then_cannot_race_the_bots(clock):
    member = new_member()
    table = hold_where(attempts.begin(fixed_deal("bluffstopp"), member), is_next=False)
    clock.skip(600)
    sweep_as_a_healthy_club()
    assert table_of(table.id).step == table.step
    assert "challenge" in match_payload(table, member.pk)["legal"]
    assert match_payload(move_for(table.id, 0, "allow"), member.pk)["legal"] == ["leave"]
    with pytest.raises(Refusal, match="answered_already"):
        move_for(table.id, 0, "challenge")


def test_a_pass_in_a_hold_is_made_once_and_after_the_bots_answers():
    table = hold_where(attempts.begin(fixed_deal("bluffstopp"), new_member()), is_next=True)
    start = table.step
    for _ in range(2):
        table = move_for(table.id, 0, "pass", key="k")
    while table.seats[0].state.queued:
        table = deadlines.hurry(table.id)
    assert move_for(table.id, 0, "pass", key="k").step == table.step
    assert [move for _, move in path_of(table.id)[start:]] == ["allow"] * 3 + ["pass"]


def test_paths_part_at_a_challenge_and_at_the_end_of_a_cancelled_try(call):
    deal, members = fixed_deal("bluffstopp"), new_members(3)
    one, other, third = (hold_where(attempts.begin(deal, m), is_next=False).id for m in members)
    move_for(one, 0, "challenge")
    move_for(other, 0, "allow")
    while len(Move.objects.filter(match=other).exclude(move="allow")) < len(
        Move.objects.filter(match=one).exclude(move="allow")
    ):
        play_step(other)
    call(members[2], "PUT", f"/matches/{third}/cancel")
    found = partings(deal, one, [other, third])
    assert found[other][1:3] == ("challenged", "let it go")
    assert found[third][1:3] == ("challenged", "got no further")


@pytest.mark.parametrize("seed", "abcd")
def test_an_ordinary_match_is_ranked_only_if_its_choices_meet_the_same_answers(seed):
    anna, bo = new_members(2)
    hasty = seed in "ab"
    table = table_of(started_match("bluffstopp", [anna], bots=3, seed=seed))
    passed_early = False
    while wait := table.wait:
        if hasty and wait.next_seat == 0 and set(wait.seats) - {0}:
            table, passed_early = move_for(table.id, 0, "pass"), True
        else:
            table = play_step(table.id)
    duels.challenge(anna, [bo.name], match_id=table.id)
    assert passed_early == hasty
    assert Attempt.objects.get(member=anna).unranked == ("timing" if hasty else "")
