"""Nudging whoever a correspondence match waits for."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.blocks import block
from accounts.models import Member, Notice
from accounts.notices.kinds import words_for
from games.access.caller import Caller
from games.refusals import Refusal
from games.tables.nudges import nudge
from games.tables.seen import note_looked
from tests.support.matches import move_for, new_member, new_members, started_match, table_of


def waiting_match(pace="correspondence", members=None, **setup):
    """Its id, the seat that it waits for, and the two other players."""
    table = table_of(started_match("stop-the-bus", members or new_members(3), pace=pace, **setup))
    (seat,) = table.wait.seats
    return table.id, seat, [Caller(table.members[(seat + n) % 3]) for n in (1, 2)]


def nudges(state="waiting"):
    return Notice.objects.filter(kind="nudged", channel="push", state=state)


def test_a_turn_brings_one_notice_whoever_nudges_and_the_next_turn_another(clock):
    match_id, seat, others = waiting_match()
    for caller in others * 2:
        table = nudge(match_id, caller, seat)
    notice, name = nudges().get(), table.seats[(seat + 1) % 3].name
    assert notice.member_id == table.members[seat]
    assert words_for(notice).title == f"{name} is waiting for you in Stop the Bus"
    for turn in range(3):
        swap = table.rules.legal(table.state, (seat + turn) % 3)[0]
        table = move_for(match_id, (seat + turn) % 3, swap)
    assert not nudges()
    nudge(match_id, others[0], seat)
    assert nudges().count() == 1


def test_a_nudge_waits_out_quiet_hours_at_a_fast_table_too_and_a_look_withdraws_it(clock, settings):
    settings.SHORTEST_TURN = 60
    match_id, seat, others = waiting_match(turn_seconds=600)
    table = nudge(match_id, others[0], seat)
    assert nudges().get().params["urgent"] is False
    note_looked(match_id, table.members[seat], table.revision)
    assert not nudges()


def test_a_blocked_player_sends_nothing_and_does_not_use_up_the_nudge(clock):
    match_id, seat, others = waiting_match()
    awaited = Member.objects.get(pk=table_of(match_id).members[seat])
    block(awaited, Member.objects.get(pk=others[0].member_id))
    nudge(match_id, others[0], seat)
    assert not nudges()
    nudge(match_id, others[1], seat)
    assert nudges().count() == 1


def refusal_of(*call):
    with pytest.raises(Refusal) as refused:
        nudge(*call)
    return refused.value.code


def test_who_cannot_nudge_or_be_nudged(clock):
    match_id, seat, others = waiting_match()
    assert refusal_of(match_id, Caller(new_member().pk), seat) == "not_seated"
    for other in ((seat + 1) % 3, (seat + 2) % 3, 99):
        assert refusal_of(match_id, others[0], other) == "no_clock"
    match_id, seat, others = waiting_match("live")
    assert refusal_of(match_id, others[0], seat) == "no_nudge"
    away = new_members(3, away_until=timezone.now() + timedelta(days=3))
    match_id, seat, others = waiting_match(members=away)
    assert refusal_of(match_id, others[0], seat) == "seat_away"
    assert not nudges()


def test_the_route_nudges_once_and_only_for_a_player(clock, call):
    match_id, seat, others = waiting_match()
    player = Member.objects.get(pk=others[0].member_id)
    path = f"/matches/{match_id}/seats/{seat}/nudge"
    assert call(None, "POST", path)[0] == 401
    assert call(new_member(), "POST", path)[1]["code"] == "not_seated"
    assert call(player, "POST", f"/matches/{match_id}/seats/99/nudge")[1]["code"] == "no_clock"
    assert not nudges()
    for _ in range(2):
        status, match = call(player, "POST", path)
        assert (status, match["you"]) == (200, (seat + 1) % 3)
    assert nudges().get().member_id == table_of(match_id).members[seat]
