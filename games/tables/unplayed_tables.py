"""Deletes tables that were closed before their match began, with their chat and invitations."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Value
from django.db.models.functions import Concat
from django.utils import timezone

from accounts.models import Report
from games.models import Match, Status

# Until then, a link in a notice or a chat app still says what became of the table.
KEPT_CLOSED = timedelta(days=30)
AT_A_TIME = 200


def delete_unplayed_tables() -> None:
    """A table is kept while staff have an open report on its chat."""
    address = Concat(Value("/matches/"), OuterRef("pk"), Value("/"))
    unplayed = Match.objects.filter(
        ~Exists(Report.objects.filter(closed_at=None, url=address)),
        status=Status.CANCELLED,
        started_at=None,
        ended_at__lt=timezone.now() - KEPT_CLOSED,
    )
    while earlier := dict(unplayed.values_list("pk", "rematch_of_id")[:AT_A_TIME]):
        with transaction.atomic():
            led_here = Match.objects.filter(pk__in=earlier.values(), rematch_id__in=earlier)
            led_here.update(rematch_id="")
            Match.objects.filter(pk__in=earlier).delete()
