"""Unlike actions at the same moment, on real connections, and what must be true afterwards."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from random import Random
from threading import Barrier, Event

import pytest
from django.db import connection

from accounts.away import come_back, go_away
from accounts.blocks import block
from accounts.membership import delete_member, suspend
from accounts.models import Block, Member
from games.access.caller import Caller
from games.engine import saving
from games.engine.records import moments
from games.engine.setup import Setup
from games.models import ChatLine, Invitation, Match, Result, Seat, Status
from games.refusals import Refusal
from games.results.rebuild import rebuild_results
from games.tables import agreements, chat, invitations, open_tables, play_on
from games.tables.play import make_move
from tests.support.club import wait_until
from tests.support.matches import move_for, new_members, started_match, table_of

SLOW = {"pace": "correspondence", "rated": True}


def on_own_connection(call):
    try:
        with suppress(Refusal):
            call()
    finally:
        connection.close()


def check_invariants():
    members = Member.objects.in_bulk()
    blocks = list(Block.objects.values_list("blocker", "blocked"))
    gone = [pk for pk, member in members.items() if not member.is_active]
    for match in Match.objects.all():
        table = table_of(match.pk)
        numbers = list(match.seats.values_list("number", flat=True))
        assert numbers == list(range(len(numbers)))
        assert (match.ended_at is None) == (match.status in (Status.OPEN, Status.PLAYING))
        assert Result.objects.filter(match=match).exists() == (match.status == Status.FINISHED)
        if table.state:
            *_, last = moments(match)
            assert last.state == table.state
        seated = set(table.members.values())
        if match.status == Status.OPEN:
            assert len(numbers) < match.size
            assert match.host_id in seated
            assert seated.isdisjoint(gone)
            assert not any(set(pair) <= seated for pair in blocks)
        if match.status == Status.PLAYING:
            assert not any(table.members[s] in gone for s in table.rules.in_play(table.state))
            for clock in table.timing.clocks:
                away = members[table.members[clock.seat]].away_until is not None
                assert clock.is_stopped(time.time()) == away
    assert not Invitation.objects.filter(member__in=gone, accepted=None).exists()
    assert not ChatLine.objects.filter(member__deleted_at__isnull=False).exists()
    assert not Seat.objects.filter(ended_at=None, match__ended_at__isnull=False).exists()
    assert rebuild_results().changed == 0


def any_move(match_id, chance):
    table = table_of(match_id)
    if table.wait:
        seat = chance.choice(table.wait.seats)
        move = chance.choice(table.rules.legal(table.state, seat))
        make_move(match_id, Caller(table.members[seat]), move, table.step)


def any_action(chance, members, match_ids):
    one, other = chance.sample(members, 2)
    one = Member.objects.get(pk=one.pk)  # Each request has a copy of its own.
    match_id, caller = chance.choice(match_ids), Caller(one.pk)
    weighted = [
        (8, partial(open_tables.join, match_id, one)),
        (2, partial(open_tables.open_table, one, Setup("stop-the-bus", 3, **SLOW))),
        (2, partial(open_tables.leave_table, match_id, one)),
        (3, partial(invitations.invite, match_id, one, other.name)),
        (3, partial(play_on.rematch, match_id, one)),
        (3, partial(agreements.offer_to_cancel, match_id, caller, offered=True)),
        (4, partial(any_move, match_id, Random(chance.random()))),
        (2, partial(chat.say, match_id, caller, "Hej")),
        (2, partial(block, one, other)),
        (2, partial(go_away, one, 1)),
        (1, partial(come_back, one)),
        (1, partial(suspend, one)),
        (1, partial(delete_member, one)),
    ]
    weights, calls = zip(*weighted, strict=True)
    return chance.choices(calls, weights)[0]


@pytest.mark.parametrize("seed", range(8))
def test_unlike_actions_at_once_leave_a_sound_club(transactional_db, seed):
    chance, members = Random(seed), new_members(5)
    for host in members[:3]:
        open_tables.open_table(host, Setup("stop-the-bus", chance.choice([2, 3, 4]), **SLOW))
    started_match("bluffstopp", members[:3], **SLOW)
    started_match("stop-the-bus", members[3:], **SLOW)
    move_for(started_match("stop-the-bus", members[1:3], **SLOW), 0, "leave")
    for _round in range(5):
        match_ids = list(Match.objects.order_by("created_at").values_list("pk", flat=True))
        calls = [any_action(chance, members, match_ids) for _call in range(8)]
        together = Barrier(len(calls), timeout=60)

        def run(call, together=together):
            connection.ensure_connection()
            together.wait()
            on_own_connection(call)

        with ThreadPoolExecutor(len(calls)) as threads:
            list(threads.map(run, calls))
        check_invariants()


def somebody_waits_for_a_lock():
    with connection.cursor() as cursor:
        cursor.execute("SELECT FROM pg_locks WHERE NOT granted")
        return cursor.rowcount > 0


@pytest.mark.parametrize("seats", [2, 3])
@pytest.mark.parametrize(
    "crossing",
    [
        lambda host, joiner: suspend(joiner),
        lambda host, joiner: delete_member(joiner),
        lambda host, joiner: block(host, joiner),
        lambda host, joiner: block(joiner, host),
        lambda host, joiner: go_away(joiner, 1),
    ],
    ids=["suspension", "deletion", "blocked", "blocking", "away"],
)
def test_what_happens_to_a_member_during_their_join_reaches_the_table(
    transactional_db, monkeypatch, crossing, seats
):
    host, joiner = new_members(2)
    # With this seed the second seat moves first, so a joiner's clock starts with the match.
    table = open_tables.open_table(host, Setup("stop-the-bus", seats, **SLOW), seed="a")
    checked, go_on, save = Event(), Event(), saving._commit

    def save_late(*args):
        if not checked.is_set():
            checked.set()
            assert go_on.wait(60)
        return save(*args)

    monkeypatch.setattr(saving, "_commit", save_late)
    with ThreadPoolExecutor(2) as threads:
        joining = threads.submit(on_own_connection, partial(open_tables.join, table.id, joiner))
        assert checked.wait(60)
        copy = Member.objects.get(pk=joiner.pk)
        crossed = threads.submit(on_own_connection, partial(crossing, host, copy))
        wait_until(lambda: crossed.done() or somebody_waits_for_a_lock())
        go_on.set()
        joining.result(), crossed.result()
    if (wait := table_of(table.id).wait) is not None:
        assert wait.seats == (1,)
    check_invariants()
