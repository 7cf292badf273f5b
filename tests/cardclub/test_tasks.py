from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.utils import timezone

from cardclub.celery import app
from cardclub.tasks import clear_sessions


def test_every_scheduled_task_exists():
    app.loader.import_default_modules()
    scheduled = {entry["task"] for entry in settings.CELERY_BEAT_SCHEDULE.values()}
    assert {"games.tasks.sweep", clear_sessions.name} <= scheduled <= set(app.tasks)


def test_only_expired_sign_ins_are_cleared(db):
    for key, days in (("expired", -1), ("current", 1)):
        Session.objects.create(session_key=key, expire_date=timezone.now() + timedelta(days=days))
    clear_sessions()
    assert [session.pk for session in Session.objects.all()] == ["current"]
