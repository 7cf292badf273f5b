"""What staff have done to a member, a report or a match. It is kept in Django's admin log."""

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model
from django.utils.translation import gettext

from accounts.models import Member


def record(staff: Member, subject: Model, what: str) -> None:
    """Logs an action. `what` is stored in English, so mark it with gettext_noop. Name nobody."""
    LogEntry.objects.create(
        user=staff,
        content_type=ContentType.objects.get_for_model(subject),
        object_id=str(subject.pk),
        action_flag=CHANGE,
        change_message=what,
    )


def history(subject: Model) -> list[tuple[LogEntry, str]]:
    """The subject's log entries, latest first, each with its text in the active language."""
    kind = ContentType.objects.get_for_model(subject)
    entries = LogEntry.objects.filter(content_type=kind, object_id=str(subject.pk))
    latest_first = entries.select_related("user").order_by("-pk")
    # The words are marked elsewhere.
    return [(entry, gettext(entry.get_change_message())) for entry in latest_first]
