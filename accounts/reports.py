"""Telling the staff about a member or a message."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Member, Report
from accounts.notices.account_mail import queue
from accounts.notices.channels.mail import Mail

LONGEST_REASON = 2000
MOST_REPORTS_A_DAY = 20


def report(reporter: Member, member: Member, reason: str, quote: str = "", url: str = "") -> Report:
    """Files a report, unless an identical one is still open."""
    fields = {
        "reporter": reporter,
        "member": member,
        "reason": reason[:LONGEST_REASON],
        "quote": quote,
        "url": url[:500],
    }
    if same := open_reports().filter(**fields).first():
        return same
    with transaction.atomic():
        _mail_the_staff()
        return Report.objects.create(**fields)


def open_reports() -> QuerySet[Report]:
    return Report.objects.filter(closed_at=None)


def may_report(reporter: Member) -> bool:
    today = reporter.reports_made.filter(created_at__gt=timezone.now() - timedelta(days=1))
    return today.count() < MOST_REPORTS_A_DAY


def _mail_the_staff() -> None:
    """Mails the staff, unless another report from the last day is still open."""
    if open_reports().filter(created_at__gt=timezone.now() - timedelta(days=1)).exists():
        return
    for staff in Member.objects.filter(is_staff=True, is_active=True):
        if Mail.reaches(staff):
            queue(staff, "report_waiting", staff.email, staff.mail_language)
