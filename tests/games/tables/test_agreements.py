from contextlib import suppress
from importlib import import_module

import pytest
from django.apps import apps
from django.db import transaction

from accounts.models import Member, Notice
from games.access.caller import Caller
from games.engine.bots import hint_for
from games.engine.payloads import match_payload
from games.engine.time.timing import as_datetime
from games.models import Match, Outage
from games.refusals import Refusal
from games.tables import agreements, hosting, nudges, play_on
from games.tables.play import queue_move
from games.tables.seen import note_looked
from tests.support.matches import (
    happenings,
    move_for,
    new_members,
    play_step,
    started_match,
    table_of,
)

DAY = 86400


def bus(seats=2, **setup):
    return table_of(started_match("stop-the-bus", new_members(seats), seed="offers", **setup))


def offer(table, seat, *, offered=True):
    return agreements.offer_to_cancel(table.id, Caller(table.members[seat]), offered=offered)


def to_be_told():
    waiting = Notice.objects.filter(kind="cancel_offered", state="waiting")
    return set(waiting.values_list("member", flat=True))


class TestAnOfferToCancel:
    def test_it_lapses_when_its_maker_plays_on_and_not_when_others_do(self, clock):
        table = bus(rated=True)
        (first,) = table.wait.seats
        offer(table, 1 - first)
        assert move_for(table.id, first).cancel_offers == {1 - first}
        assert move_for(table.id, 1 - first).cancel_offers == set()
        lapsed = {"code": "cancel_withdrawn", "seat": 1 - first, "lapsed": True}
        assert happenings(table.id, "cancel_withdrawn") == [lapsed]
        assert offer(table, first).status == "playing"

    def test_it_lapses_with_a_queued_card(self, clock):
        table = play_step(started_match("bluffstopp", new_members(3), seed="1"))
        seat, rules = table.wait.next_seat, table.rules
        after_hold, _ = rules.apply(table.state, None, rules.legal(table.state, None)[0], tuple)
        card = next(move for move in rules.legal(after_hold, seat) if move.startswith("lay"))
        offer(table, seat)
        assert not queue_move(table.id, Caller(table.members[seat]), card).cancel_offers

    def test_it_outlasts_a_missed_turn_but_not_a_forfeit(self, clock):
        table = bus(3, turn_seconds=30, rated=True)
        (seat,) = table.wait.seats
        offer(table, seat)
        while seat in table.state.in_play:
            assert table_of(table.id).cancel_offers == {seat}
            clock.wait(40) if seat in table.wait.seats else play_step(table.id)
            table = table_of(table.id)
        assert (table.status, table.cancel_offers) == ("playing", set())

    def test_at_correspondence_pace_those_who_have_yet_to_see_it_are_told(self, clock):
        table = bus(4, pace="correspondence")
        offer(table, 0)
        assert to_be_told() == {table.members[seat] for seat in (1, 2, 3)}
        note_looked(table.id, table.members[2], offer(table, 1).revision)
        assert to_be_told() == {table.members[3]}

    @pytest.mark.parametrize("end", ["withdrawn", "played on", "agreed"])
    def test_nobody_is_told_of_one_that_has_ended(self, clock, end):
        table = bus(pace="correspondence")
        (seat,) = table.wait.seats
        offer(table, seat)
        assert to_be_told()
        if end == "played on":
            move_for(table.id, seat)
        else:
            offer(table, 1 - seat) if end == "agreed" else offer(table, seat, offered=False)
        assert not to_be_told()

    def test_at_a_live_table_no_notice_is_sent(self, clock):
        offer(bus(), 0)
        assert not to_be_told()

    def test_the_upgrade_ends_the_stored_ones_whose_makers_have_played_on(self, clock):
        table = bus(3)
        (first,) = table.wait.seats
        offer(table, first)
        (second,) = move_for(table.id, first).wait.seats
        move_for(table.id, second)
        offer(table, second)
        states = [{"wants_cancel": seat in (first, second)} for seat in range(3)]
        Match.objects.update(seat_states=states)
        import_module("games.migrations.0006_lapse_cancel_offers").lapse_offers(apps, None)
        assert table_of(table.id).cancel_offers == {second}


def listed(match_id, member_id):
    actions = match_payload(table_of(match_id), member_id)["actions"]
    return {(each["action"], each["seat"]) for each in actions if not each["allowed_from"]}


def accepted(match_id, member_id):
    """Tries every action, and undoes it."""
    table, caller, found = table_of(match_id), Caller(member_id), set()
    offered = table.seat_of(member_id) in table.cancel_offers
    tries = {
        ("withdraw_cancel" if offered else "offer_cancel", None): lambda _: (
            agreements.offer_to_cancel(match_id, caller, offered=not offered)
        ),
        ("pause", None): lambda _: hosting.pause(match_id, caller),
        ("resume", None): lambda _: hosting.resume(match_id, caller),
        ("hint", None): lambda _: hint_for(table, member_id),
        ("rematch", None): lambda _: play_on.rematch(match_id, Member.objects.get(pk=member_id)),
    }
    if table.rules.has_turns:
        tries["stand_in", None] = lambda _: hosting.hand_over(match_id, caller)
    for seat in range(table.size):
        tries["give_time", seat] = lambda seat: agreements.give_time(match_id, caller, seat)
        tries["nudge", seat] = lambda seat: nudges.nudge(match_id, caller, seat)
        tries["move_now", seat] = lambda seat: hosting.move_now(match_id, caller, seat)
        tries["remove", seat] = lambda seat: agreements.remove_silent_seat(match_id, caller, seat)
    for (name, seat), attempt in tries.items():
        with suppress(Refusal), transaction.atomic():
            attempt(seat)
            found.add((name, seat))
            transaction.set_rollback(True)
    return found


@pytest.mark.parametrize(
    ("game", "members", "setup", "expected"),
    [
        ("stop-the-bus", 3, {}, {"give_time", "pause", "stand_in"}),
        ("stop-the-bus", 3, {"rated": True}, {"give_time"}),
        ("stop-the-bus", 3, {"remind_only": True}, {"move_now", "pause", "stand_in"}),
        ("stress", 2, {}, {"pause"}),
        ("bluffstopp", 1, {"bots": 2}, {"hint", "pause", "stand_in"}),
        (
            "bluffstopp",
            3,
            {"pace": "correspondence", "remind_only": True},
            {"give_time", "nudge", "remove", "stand_in"},
        ),
    ],
)
def test_the_listed_actions_are_those_that_succeed(clock, game, members, setup, expected):
    *players, onlooker = new_members(members + 1)
    match_id, names = started_match(game, players, seed="1", **setup), set()

    def compare():
        for member in [*players, onlooker]:
            actions = listed(match_id, member.pk)
            assert actions == accepted(match_id, member.pk)
            names.update(name for name, _ in actions)

    for _ in range(4):
        compare()
        clock.skip(15 * DAY)
        compare()
        play_step(match_id)
    for seat in range(members):
        if table_of(match_id).wait:
            move_for(match_id, seat, "leave")
            compare()
    assert names - {"rematch"} == expected | {"offer_cancel"}
    assert ("rematch" in names) is (table_of(match_id).wait is None)


def test_an_action_that_must_wait_is_listed_with_its_time(clock):
    table = bus(turn_seconds=30)
    (seat,) = table.wait.seats
    giver = table.members[1 - seat]
    table = agreements.give_time(table.id, Caller(giver), seat)
    told = match_payload(table, giver)
    assert {"action": "give_time", "seat": seat, "allowed_from": told["now"] + 30_000} in told[
        "actions"
    ]


def test_an_outage_puts_off_a_removal_in_the_list_too(clock):
    table = bus(pace="correspondence", remind_only=True)
    (seat,), since = table.wait.seats, table.timing.clocks[0].started
    other = table.members[1 - seat]
    Outage.objects.create(
        started_at=as_datetime(since + DAY), ended_at=as_datetime(since + 2 * DAY)
    )
    clock.skip(14.5 * DAY)
    assert ("remove", seat) not in listed(table.id, other) | accepted(table.id, other)
    clock.skip(0.5 * DAY)
    assert ("remove", seat) in listed(table.id, other) & accepted(table.id, other)


def test_listing_makes_no_query(clock, django_assert_num_queries):
    match_id = bus(pace="correspondence", remind_only=True).id
    clock.skip(15 * DAY)
    table = table_of(match_id)
    with django_assert_num_queries(0):
        actions = match_payload(table, table.members[1 - table.wait.seats[0]])["actions"]
    assert [each["action"] for each in actions] == ["remove", "nudge", "offer_cancel", "stand_in"]
