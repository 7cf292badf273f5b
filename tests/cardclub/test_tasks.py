from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.utils import timezone

from cardclub.celery import SteadyScheduler, app
from cardclub.tasks import clear_sessions


def test_every_scheduled_task_exists():
    app.loader.import_default_modules()
    scheduled = {entry["task"] for entry in settings.CELERY_BEAT_SCHEDULE.values()}
    assert {"games.tasks.sweep", clear_sessions.name} <= scheduled <= set(app.tasks)


def test_beat_goes_on_after_the_wall_clock_steps_back(time_machine, monkeypatch):
    time_machine.move_to(timezone.now(), tick=False)
    scheduler, sent = SteadyScheduler(app), []
    monkeypatch.setattr(SteadyScheduler, "producer", None)
    monkeypatch.setattr(scheduler, "apply_entry", lambda entry, producer: sent.append(entry.name))
    for shift in (0, -3600, 1.1, 1.1):
        time_machine.shift(shift)
        while scheduler.tick() <= 0:
            pass
    assert (sent.count("sweep"), sent.count("clear-sessions")) == (3, 1)


def test_beat_sleeps_until_the_sweep_is_due(time_machine, monkeypatch):
    time_machine.move_to(timezone.now(), tick=False)
    scheduler = SteadyScheduler(app)
    monkeypatch.setattr(SteadyScheduler, "producer", None)
    monkeypatch.setattr(scheduler, "apply_entry", lambda entry, producer: None)
    while scheduler.tick() <= 0:
        pass
    time_machine.shift(0.25)
    assert scheduler.tick() == pytest.approx(0.75, abs=0.001)


def test_only_expired_sign_ins_are_cleared(db):
    for key, days in (("expired", -1), ("current", 1)):
        Session.objects.create(session_key=key, expire_date=timezone.now() + timedelta(days=days))
    clear_sessions()
    assert [session.pk for session in Session.objects.all()] == ["current"]
