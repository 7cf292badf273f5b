"""Telling the staff about a member or a message."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import Member, Report

LONGEST_REASON = 2000
MOST_REPORTS_A_DAY = 20


def report(reporter: Member, member: Member, reason: str, quote: str = "", url: str = "") -> Report:
    """File a report. The same one sent again while it is open is filed once."""
    fields = {
        "reporter": reporter,
        "member": member,
        "reason": reason[:LONGEST_REASON],
        "quote": quote,
        "url": url[:500],
    }
    same = Report.objects.filter(closed_at=None, **fields).first()
    return same or Report.objects.create(**fields)


def may_report(reporter: Member) -> bool:
    today = reporter.reports_made.filter(created_at__gt=timezone.now() - timedelta(days=1))
    return today.count() < MOST_REPORTS_A_DAY
