from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from accounts.models import Member, Notice
from accounts.notices import outbox
from cardclub.hosting.problems import HostingProblem
from cardclub.mail_check import send_test_mail
from cardclub.tasks import watch_disk
from games.models import Match, Pulse
from tests.support.club import free_port

pytestmark = pytest.mark.django_db


def sweep(seconds_ago):
    moment = timezone.now() - timedelta(seconds=seconds_ago)
    Pulse.objects.all().delete()
    Pulse.objects.create(web_at=moment, sweep_at=moment)


@pytest.fixture(autouse=True)
def still_time(time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    sweep(1)


@pytest.fixture
def member():
    return Member.objects.create_user("Åsa", "asa@example.org")


def failing(client, path):
    response = client.get(path)
    failed = [name for name, ok in response.json()["checks"].items() if not ok]
    assert response.status_code == (503 if failed else 200)
    return failed


def doctor(*arguments):
    output = StringIO()
    try:
        call_command("doctor", *arguments, stdout=output)
    except SystemExit as stop:
        return stop.code, output.getvalue()
    return 0, output.getvalue()


def test_a_well_club_passes_everywhere(client):
    assert failing(client, "/healthz") == failing(client, "/healthz/full") == []
    assert doctor()[0] == 0


def test_a_stalled_worker_shows_everywhere(client, member):
    sweep(60)
    assert failing(client, "/healthz") == failing(client, "/healthz/full") == ["sweep"]
    status, output = doctor()
    assert status == 1
    assert "stalled" in output
    Member.objects.update(is_staff=True)
    client.force_login(member)
    assert "stalled" in client.get("/admin/status/").text


def test_a_disk_that_is_nearly_full_is_warned_of(client, monkeypatch, caplog):
    watch_disk()
    assert not caplog.text
    monkeypatch.setattr("cardclub.health.LEAST_FREE_MB", 10**12)
    assert failing(client, "/healthz/full") == ["disk"]
    assert failing(client, "/healthz") == []
    assert "Make room" in doctor()[1]
    watch_disk()
    assert "Make room" in caplog.text


def test_a_sweep_in_the_future_is_no_sign_of_life(client):
    sweep(-3600)
    assert failing(client, "/healthz") == ["sweep"]


def test_a_redis_outage_shows(client, settings, tmp_path):
    settings.REDIS_URL = f"unix://{tmp_path}/none"
    assert failing(client, "/healthz") == ["redis"]


def test_a_late_deadline_alarms_the_monitor_but_keeps_the_club_in_service(client, member):
    due_at = timezone.now() - timedelta(minutes=5)
    Match.objects.create(game="stress", size=2, turn_seconds=30, host=member, due_at=due_at)
    assert failing(client, "/healthz/full") == ["deadlines"]
    assert failing(client, "/healthz") == []


def test_stuck_notices_alarm_the_monitor(client, member):
    long_ago = timezone.now() - timedelta(hours=1)
    outbox.queue(member.pk, "invited", key="k", topic="t", url="/", params={}, send_at=long_ago)
    Notice.objects.update(error="Connection refused")
    assert failing(client, "/healthz/full") == ["notices"]
    assert "Connection refused" in doctor()[1]


def test_the_status_page_is_for_staff(client, member):
    client.force_login(member)
    assert client.get("/admin/status/").status_code == 302
    assert client.post("/admin/status/").url.startswith("/admin/login/")


def test_staff_can_send_themselves_a_test_mail(client, member, settings, mailoutbox):
    settings.SENDS_MAIL = True
    Member.objects.update(is_staff=True)
    client.force_login(member)
    assert "took it" in client.post("/admin/status/", follow=True).text
    assert [mail.to for mail in mailoutbox] == [["asa@example.org"]]


def test_a_test_mail_that_fails_says_why(settings):
    assert "EMAIL_URL is not set" in send_test_mail("asa@example.org").detail
    settings.SENDS_MAIL = True
    assert "not an email address" in send_test_mail("asa").detail
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    status, output = doctor("--mail", "asa@example.org")
    assert status == 1
    assert "refused" in output


@pytest.mark.django_db(transaction=True)
def test_a_database_that_cannot_compare_names_fails_its_check(client):
    with connection.cursor() as cursor:
        cursor.execute('ALTER COLLATION "und-x-icu" RENAME TO hidden')
        try:
            assert failing(client, "/healthz") == failing(client, "/healthz/full") == ["database"]
            assert "cannot compare names" in doctor()[1]
            with pytest.raises(HostingProblem, match="PostgreSQL with ICU"):
                call_command("upgrade")
        finally:
            cursor.execute('ALTER COLLATION hidden RENAME TO "und-x-icu"')
