"""How the staff learn that a report is waiting."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import tasks
from accounts.models import Member, Report
from accounts.reports import report
from tests.support.accounts import browser_of, link_in

pytestmark = pytest.mark.django_db

REPORTS = "/admin/accounts/report/"


@pytest.fixture
def host(db):
    return Member.objects.create_superuser("Host", "host@example.org")


def lobby(member):
    return browser_of(member).get("/", headers={"Accept": "text/html"}).text


def test_the_lobby_tells_the_staff_alone_until_the_reports_are_closed(host, asa, bo):
    report(asa, bo, "Rude")
    report(asa, bo, "Slow")
    assert f'<a href="{REPORTS}">2 reports are waiting</a>' in lobby(host)
    assert REPORTS not in lobby(asa)
    Report.objects.update(closed_at=timezone.now())
    assert REPORTS not in lobby(host)


@pytest.mark.usefixtures("with_mail")
def test_one_email_stands_for_a_days_open_reports(host, asa, bo, mailoutbox):
    def mails_after(reason):
        report(asa, bo, reason)
        tasks.send_mail()
        return len(mailoutbox)

    assert (mails_after("Rude"), mails_after("Slow")) == (1, 1)
    assert (mailoutbox[0].to, link_in(mailoutbox[0].body)) == ([host.email], REPORTS)
    assert "Rude" not in mailoutbox[0].body
    Report.objects.update(closed_at=timezone.now())
    assert mails_after("Rude again") == 2
    Report.objects.update(created_at=timezone.now() - timedelta(hours=25))
    assert mails_after("Still rude") == 3


@pytest.mark.usefixtures("with_mail")
def test_no_email_tells_of_a_report_that_is_closed_already(host, asa, bo, mailoutbox):
    report(asa, bo, "Rude")
    Report.objects.update(closed_at=timezone.now())
    tasks.send_mail()
    assert mailoutbox == []
