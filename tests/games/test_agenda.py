"""The sweep starts each kind of work when it is due, and an idle second costs next to nothing."""

from datetime import timedelta

import pytest
from celery import Task
from django.utils import timezone

from accounts.models import ClubPost, Notice
from games import tasks
from games.engine.time.outages import beat
from games.models import Match, Move, Pulse, Review
from tests.support.matches import new_members, started_match
from tests.support.tournaments import planned, started


@pytest.fixture
def sweep(clock, monkeypatch):
    """Sweeps, and returns the names of the tasks that were queued."""
    queued = []
    monkeypatch.setattr(Task, "apply_async", lambda task, *_, **__: queued.append(task.__name__))

    def sweep():
        queued.clear()
        Pulse.objects.all().delete()
        beat("web_at")
        tasks.sweep()
        return queued

    return sweep


def test_an_idle_second_queues_nothing_and_builds_no_query(clock, sweep, django_assert_num_queries):
    started_match("stop-the-bus", new_members(2), pace="correspondence")
    Notice.objects.filter(send_at__lte=timezone.now()).delete()
    assert sweep() == []
    with django_assert_num_queries(0):
        beat("web_at", process="one")
        tasks.sweep()


@pytest.mark.parametrize(
    ("channel", "task"),
    [("mail", "send_mail"), ("account", "send_mail"), ("push", "send_push"), ("chat", "send_chat")],
)
def test_a_notice_is_sent_when_it_is_due(clock, sweep, channel, task):
    at = timezone.now() + 5 * tasks.UNTIL_NEXT_SWEEP
    (member,) = new_members(1)
    Notice.objects.create(member=member, channel=channel, key="k", send_at=at, next_try_at=at)
    assert sweep() == []
    clock.skip(5)
    assert sweep() == [task]


def test_a_post_for_the_clubs_channel_is_sent(sweep):
    ClubPost.objects.create(key="k", send_at=timezone.now(), next_try_at=timezone.now())
    assert sweep() == ["send_chat"]


def test_a_turn_runs_out_in_the_sweep_of_its_second(clock, sweep):
    started_match("stop-the-bus", new_members(2), turn_seconds=15)
    clock.skip(15)
    sweep()
    assert Move.objects.get().missed


def test_a_bot_whose_own_task_was_lost_is_played(clock, sweep):
    started_match("stress", new_members(1), bots=1)
    clock.skip(10)
    assert "play_bots" in sweep()


def test_a_step_back_is_followed(clock, sweep):
    sweep()
    clock.skip(-3600)
    tasks.sweep()
    assert Pulse.objects.get().stepped_back == 0


def test_a_tournament_gets_a_task_in_the_second_before_it_is_due(clock, sweep):
    tournament = planned(new_members(2), starts_at=timezone.now() + timedelta(days=1))
    tournament.refresh_from_db()
    clock.skip(tournament.due_at.timestamp() - timezone.now().timestamp() - 2)
    assert "advance_tournament" not in sweep()
    clock.skip(1)
    assert "advance_tournament" in sweep()


def test_a_tournament_gets_a_task_when_its_round_has_been_played(sweep):
    started(new_members(3))
    assert "advance_tournament" not in sweep()
    Match.objects.update(ended_at=timezone.now())
    assert "advance_tournament" in sweep()


def test_a_queued_review_is_worked_on(sweep):
    members = new_members(2)
    match_id = started_match("stop-the-bus", members)
    assert "work_on_reviews" not in sweep()
    Review.objects.create(match_id=match_id, member=members[0], seat=0)
    assert "work_on_reviews" in sweep()
