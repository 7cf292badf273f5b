"""Many deadlines at once, and several workers that share them."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction
from django.utils import timezone

from accounts.models import Notice
from accounts.notices import sending
from games import tasks
from games.engine import broadcast
from games.engine.time import deadlines
from games.engine.time.outages import beat
from games.models import Match, Move, Pace, Pulse
from games.wording.durations import DAY
from tests.support.matches import new_members, started_match, table_of

MATCHES = 7


@pytest.fixture
def backlog(transactional_db, time_machine, monkeypatch):
    """The ids of correspondence matches whose turns have all run out."""
    monkeypatch.setitem(deadlines.AT_A_TIME, Pace.CORRESPONDENCE, 3)
    members = new_members(3, quiet_from="00:00", quiet_until="00:00")
    ids = [started_match("stop-the-bus", members, pace="correspondence") for _ in range(MATCHES)]
    time_machine.move_to(int(time.time()) + DAY + 60, tick=False)
    Pulse.objects.all().delete()
    beat("web_at")
    return ids


def sweep_elsewhere():
    try:
        deadlines.sweep()
    finally:
        connection.close()


def steps(ids):
    return [table_of(match_id).step for match_id in ids]


def test_workers_that_sweep_together_miss_each_turn_once_and_all_are_announced(
    backlog, monkeypatch
):
    batches = []
    monkeypatch.setattr(broadcast, "_publish_from_thread", batches.append)
    with ThreadPoolExecutor(3) as workers:
        for done in [workers.submit(sweep_elsewhere) for _ in range(3)]:
            done.result()
    assert steps(backlog) == [1] * MATCHES
    assert sorted(news["match"] for batch in batches for news in batch) == sorted(backlog)
    assert len(batches) < MATCHES


def test_a_sweep_passes_a_match_that_another_has(backlog):
    with ThreadPoolExecutor(1) as worker, transaction.atomic():
        Match.objects.select_for_update().get(pk=backlog[0])
        worker.submit(sweep_elsewhere).result(60)
    assert steps(backlog) == [0] + [1] * (MATCHES - 1)


def test_one_task_works_off_more_than_one_sweep_has_time_for(backlog, monkeypatch):
    monkeypatch.setattr(deadlines, "SWEEP_SECONDS", -1)
    tasks.sweep()
    assert steps(backlog) == [1] * MATCHES


def test_a_match_that_cannot_be_saved_takes_none_of_its_batch_with_it(backlog):
    Move.objects.create(match_id=backlog[1], step=1, revision=1, at=timezone.now())
    deadlines.sweep()
    assert steps(backlog) == [1, 0] + [1] * (MATCHES - 2)


def test_no_transaction_ends_two_matches(backlog, monkeypatch):
    """Each end locks ratings, in an order that holds only within one match."""
    monkeypatch.setattr(deadlines, "settle", lambda change: deadlines.cancel(change, "agreed"))
    batches = []
    monkeypatch.setattr(broadcast, "_publish_from_thread", batches.append)
    deadlines.sweep()
    assert [len(batch) for batch in batches] == [1] * MATCHES


def test_notices_for_a_channel_that_nobody_uses_are_closed_together(
    backlog, django_assert_max_num_queries
):
    deadlines.sweep()
    due = Notice.objects.filter(channel="push", state="waiting", send_at__lte=timezone.now())
    assert due.count() > 2 * MATCHES
    with django_assert_max_num_queries(20):
        sending.send_due("push")
    assert not due.exists()
